/* Teaches the mixers of one table, and prints it. scripts/train-mixer runs it. */
#include <stdlib.h>
#include <string.h>

#include "descent.h"
#include "fail.h"
#include "files/output.h"
#include "parallel.h"
#include "random.h"
#include "table.h"
#include "tutor.h"

enum { BATCH = 16 };

typedef struct {
    const char *name;
    Quality rung;
    Course course;
    /* Of its studies. Those before `first_taught` show whether what was learnt carries over. */
    int first, first_taught, end;
    const char *header, *prefix; /* as for table_print */
} Subject;

typedef struct {
    Subject subject;
    const char *folder;
    Lesson *of_study[STUDIES][MOST_LESSONS];
    int counts[STUDIES];
    Critic critic;
    Descent descent;
    Desk *desks[TRAINER_THREADS];
    const Lesson *batch[BATCH];
    Slopes slopes[BATCH];
} School;

static Subject subject_named(const char *name) {
    enum { HELD_OUT = 120, FIRST_SUMO_TAUGHT = FIRST_SUMO_STUDY + 40 };
    const Quality draft = QUALITY_DRAFT, standard = QUALITY_STANDARD;
    const Subject subjects[] = {
        {"draft", draft, lessons_course(draft), 0, HELD_OUT, BEAR_STUDIES, "shading.h", "DRAFT_"},
        {"standard", standard, lessons_course(standard), 0, HELD_OUT, BEAR_STUDIES, "ray/mixer.h", ""},
        {"sumo-draft", draft, lessons_sumo_course(draft), FIRST_SUMO_STUDY, FIRST_SUMO_TAUGHT, STUDIES, "shading.h",
         "SUMO_DRAFT_"},
        {"sumo", standard, lessons_sumo_course(standard), FIRST_SUMO_STUDY, FIRST_SUMO_TAUGHT, STUDIES, "ray/mixer.h",
         "SUMO_"},
    };
    for (size_t i = 0; i < sizeof subjects / sizeof *subjects; i++)
        if (strcmp(name, subjects[i].name) == 0) return subjects[i];
    fail("there are no mixers for '%s': choose standard, draft, sumo or sumo-draft", name);
}

static void gather_job(void *context, int item, int worker) {
    School *school = context;
    const Subject *subject = &school->subject;
    const int number = subject->first + item;
    (void)worker;
    if (item % 100 == 0) note("study %d of %d", item, subject->end - subject->first);
    school->counts[number] = lessons_of_study(number, subject->rung, school->folder, school->of_study[number]);
}

/* Each study has the same chance, since the many tiles of a close one say much the same. */
static const Lesson *any_lesson(const School *school, Random *random) {
    const Subject *subject = &school->subject;
    for (;;) {
        const int number = subject->first_taught + random_below(random, subject->end - subject->first_taught);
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
    const int steps = school->subject.course.steps;
    LANES_PICK(isa_best(), descent_start)(&school->descent, school->subject.course);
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
    for (int number = school->subject.first; number < school->subject.first_taught; number++) {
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
    if (argc != 3) fail("usage: train_mixer MIXERS FOLDER, where the studies' truths are kept");
    school.subject = subject_named(argv[1]);
    school.folder = argv[2];
    output_make_folder(school.folder);
    parallel_for(TRAINER_THREADS, school.subject.end - school.subject.first, gather_job, &school);
    LANES_PICK(isa_best(), critic_prepare)(&school.critic);
    for (int i = 0; i < TRAINER_THREADS; i++) school.desks[i] = LANES_PICK(isa_best(), tutor_desk)();
    teach(&school);
    note("held-out error: %.4f unmixed, %.4f mixed", held_out_error(&school, NULL),
         held_out_error(&school, &school.descent.mixers));
    table_print(&school.descent.mixers, school.subject.header, school.subject.prefix);
    return finish_with(EXIT_SUCCESS);
}
