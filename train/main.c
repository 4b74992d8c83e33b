/* Teaches the mixers of one table, and prints it. scripts/train-mixer runs it. */
#include <stdlib.h>
#include <string.h>

#include "descent.h"
#include "fail.h"
#include "files/output.h"
#include "parallel.h"
#include "random.h"
#include "subjects.h"
#include "table.h"
#include "tutor.h"

enum { BATCH = 16 };

/* The weights before and after a revision err on different views, so on most a blend does better than either. */
static const float REVISION_UNDONE = 0.4f;

typedef struct {
    Subject subject;
    const char *folder;
    int numbers[STUDIES], studies, held_out; /* those that are held out come first */
    Lesson *of_study[STUDIES][MOST_LESSONS];
    int counts[STUDIES];
    Critic critic;
    Descent descent;
    Desk *desks[TRAINER_THREADS];
    const Lesson *batch[BATCH];
    Slopes slopes[BATCH];
} School;

static bool is_taught(const Subject *subject, int number) {
    if (number >= subject->held_out.first && number < subject->held_out.end) return false;
    return series_of(number)->teaches & subject->series && (!subject->bag_alone || study_is_of_bag(number));
}

static void gather_job(void *context, int item, int worker) {
    School *school = context;
    (void)worker;
    if (item % 100 == 0) note("study %d of %d", item, school->studies);
    school->counts[item] =
        lessons_of_study(school->numbers[item], &school->subject.course, school->folder, school->of_study[item]);
}

static void gather(School *school) {
    const Subject *subject = &school->subject;
    for (int number = subject->held_out.first; number < subject->held_out.end; number++)
        school->numbers[school->studies++] = number;
    school->held_out = school->studies;
    for (int number = 0; number < STUDIES; number++)
        if (is_taught(subject, number)) school->numbers[school->studies++] = number;
    parallel_for(TRAINER_THREADS, school->studies, gather_job, school);
}

/* Each study has the same chance, since the many tiles of a close one say much the same. */
static const Lesson *any_lesson(const School *school, Random *random) {
    for (;;) {
        const int study = school->held_out + random_below(random, school->studies - school->held_out);
        if (school->counts[study]) return school->of_study[study][random_below(random, school->counts[study])];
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
    for (int study = 0; study < school->held_out; study++) {
        for (int i = 0; i < school->counts[study]; i++) {
            const Lesson *lesson = school->of_study[study][i];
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
    const bool revised = argc == 4 && strcmp(argv[3], "--revise") == 0;
    if (argc != 3 && !revised)
        fail("usage: train_mixer MIXERS FOLDER [--revise]; the studies' truths are kept in FOLDER");
    school.subject = subject_named(argv[1], revised);
    school.folder = argv[2];
    output_make_folder(school.folder);
    gather(&school);
    LANES_PICK(isa_best(), critic_prepare)(&school.critic);
    for (int i = 0; i < TRAINER_THREADS; i++) school.desks[i] = LANES_PICK(isa_best(), tutor_desk)();
    LANES_PICK(isa_best(), descent_start)(&school.descent, school.subject.course);
    if (revised) table_approach(&school.descent.mixers, school.subject.taught, 1);
    const double before = held_out_error(&school, revised ? &school.descent.mixers : NULL);
    teach(&school);
    if (revised) table_approach(&school.descent.mixers, school.subject.taught, REVISION_UNDONE);
    note("held-out error: %.4f before, %.4f after", before, held_out_error(&school, &school.descent.mixers));
    table_print(&school.descent.mixers, school.subject.header, school.subject.prefix);
    return finish_with(EXIT_SUCCESS);
}
