/* Teaches a rung's mixers, and prints their table. scripts/train-mixer runs it. */
#include <stdlib.h>
#include <string.h>

#include "descent.h"
#include "fail.h"
#include "files/output.h"
#include "parallel.h"
#include "random.h"
#include "table.h"
#include "tutor.h"

/* The first studies are never taught, and show whether what was learnt carries over. */
enum { HELD_OUT = 120 };
enum { BATCH = 16 };

typedef struct {
    Quality rung;
    const char *folder;
    Lesson *of_study[STUDIES][STUDY_TILES];
    int counts[STUDIES];
    Critic critic;
    Descent descent;
    Desk *desks[TRAINER_THREADS];
    const Lesson *batch[BATCH];
    Slopes slopes[BATCH];
} School;

static void gather_job(void *context, int number, int worker) {
    School *school = context;
    (void)worker;
    if (number % 100 == 0) note("study %d of %d", number, STUDIES);
    school->counts[number] = lessons_of_study(number, school->rung, school->folder, school->of_study[number]);
}

/* Each study has the same chance, since the many tiles of a close one say much the same. */
static const Lesson *any_lesson(const School *school, Random *random) {
    for (;;) {
        const int number = HELD_OUT + random_below(random, STUDIES - HELD_OUT);
        if (school->counts[number]) return school->of_study[number][random_below(random, school->counts[number])];
    }
}

static void mark_job(void *context, int item, int worker) {
    School *school = context;
    LANES_PICK(isa_best(), tutor_mark)
    (school->desks[worker], &school->critic, school->batch[item], &school->descent.mixers, &school->slopes[item]);
}

static void teach(School *school) {
    Random random = random_stream(3, 0);
    const Course course = lessons_course(school->rung);
    const int steps = course.steps;
    LANES_PICK(isa_best(), descent_start)(&school->descent, course);
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < BATCH; i++) school->batch[i] = any_lesson(school, &random);
        if (step % 5000 == 0) note("step %d of %d", step, steps);
        parallel_for(TRAINER_THREADS, BATCH, mark_job, school);
        LANES_PICK(isa_best(), descent_step)
        (&school->descent, school->slopes, BATCH, ((float)step + 0.5f) / (float)steps);
    }
}

static double held_out_error(School *school, const Panel *mixers) {
    double error = 0, pixels = 0;
    for (int number = 0; number < HELD_OUT; number++) {
        for (int i = 0; i < school->counts[number]; i++) {
            const Lesson *lesson = school->of_study[number][i];
            error +=
                LANES_PICK(isa_best(), tutor_mark)(school->desks[0], &school->critic, lesson, mixers, school->slopes);
            pixels += lesson->pixels;
        }
    }
    return error / pixels;
}

int main(int argc, char **argv) {
    static School school;
    fail_watch();
    if (argc != 3 || (strcmp(argv[1], "draft") != 0 && strcmp(argv[1], "standard") != 0))
        fail("usage: train_mixer draft|standard FOLDER, where the studies' truths are kept");
    school.rung = strcmp(argv[1], "draft") == 0 ? QUALITY_DRAFT : QUALITY_STANDARD;
    school.folder = argv[2];
    output_make_folder(school.folder);
    parallel_for(TRAINER_THREADS, STUDIES, gather_job, &school);
    LANES_PICK(isa_best(), critic_prepare)(&school.critic);
    for (int i = 0; i < TRAINER_THREADS; i++) school.desks[i] = LANES_PICK(isa_best(), tutor_desk)();
    teach(&school);
    note("held-out error: %.4f unmixed, %.4f mixed", held_out_error(&school, NULL),
         held_out_error(&school, &school.descent.mixers));
    if (school.rung == QUALITY_DRAFT)
        table_print(&school.descent.mixers, "shading.h", "DRAFT_");
    else
        table_print(&school.descent.mixers, "ray/mixer.h", "");
    return finish_with(EXIT_SUCCESS);
}
