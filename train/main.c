/* Teaches the mixer, and prints render/ray/mixer_table.c. scripts/train-mixer runs it. */
#include <stdio.h>
#include <stdlib.h>

#include "descent.h"
#include "fail.h"
#include "files/output.h"
#include "parallel.h"
#include "random.h"
#include "tutor.h"

/* The first studies are never taught, and show whether what was learnt carries over. */
enum { STUDIES = 1600, HELD_OUT = 120 };
enum { STEPS = 60000, BATCH = 16, THREADS = 2 };

typedef struct {
    Lesson *lessons[STUDIES * STUDY_TILES];
    int count, held_out;
    Critic critic;
    Descent descent;
    Desk *desks[THREADS];
    const Lesson *batch[BATCH];
    Mixer slopes[BATCH];
} School;

static void gather_lessons(School *school, const char *folder) {
    for (int number = 0; number < STUDIES; number++) {
        if (number == HELD_OUT) school->held_out = school->count;
        if (number % 100 == 0) note("study %d of %d", number, STUDIES);
        school->count += lessons_of_study(number, folder, school->lessons + school->count);
    }
}

static void mark_job(void *context, int item, int worker) {
    School *school = context;
    LANES_PICK(isa_best(), tutor_mark)
    (school->desks[worker], &school->critic, school->batch[item], &school->descent.mixer, &school->slopes[item]);
}

static void teach(School *school) {
    Random random = random_stream(3, 0);
    LANES_PICK(isa_best(), descent_start)(&school->descent);
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < BATCH; i++)
            school->batch[i] =
                school->lessons[school->held_out + random_below(&random, school->count - school->held_out)];
        if (step % 5000 == 0) note("step %d of %d", step, STEPS);
        parallel_for(THREADS, BATCH, mark_job, school);
        LANES_PICK(isa_best(), descent_step)(&school->descent, school->slopes, BATCH, ((float)step + 0.5f) / STEPS);
    }
}

static double held_out_error(School *school, const Mixer *mixer) {
    double error = 0, pixels = 0;
    for (int i = 0; i < school->held_out; i++) {
        error += LANES_PICK(isa_best(), tutor_mark)(school->desks[0], &school->critic, school->lessons[i], mixer,
                                                    school->slopes);
        pixels += school->lessons[i]->pixels;
    }
    return error / pixels;
}

static void print_layer(const float *weights, int inputs, int outputs) {
    printf("{\n");
    for (int row = 0; row <= inputs; row++)
        for (int i = 0; i < outputs; i++)
            printf("%s%.4ff%s", i ? "," : "{", *weights++, i == outputs - 1 ? "},\n" : "");
    printf("},\n");
}

static void print_table(const Mixer *mixer) {
    printf("/* Written by scripts/train-mixer. */\n#include \"ray/mixer.h\"\n\n");
    printf("/* clang-format off */\nconst Mixer MIXER = {\n");
    print_layer((const float *)&mixer->first, MIXER_CLUES, MIXER_WIDTH);
    print_layer((const float *)&mixer->second, MIXER_WIDTH, MIXER_WIDTH);
    print_layer((const float *)&mixer->last, MIXER_WIDTH, MIXER_TERMS);
    printf("};\n");
    flush_stdout();
}

int main(int argc, char **argv) {
    static School school;
    fail_watch();
    if (argc != 2) fail("usage: train_mixer FOLDER, where the studies' truths are kept");
    output_make_folder(argv[1]);
    gather_lessons(&school, argv[1]);
    LANES_PICK(isa_best(), critic_prepare)(&school.critic);
    for (int i = 0; i < THREADS; i++) school.desks[i] = LANES_PICK(isa_best(), tutor_desk)();
    teach(&school);
    note("held-out error: %.4f unmixed, %.4f mixed", held_out_error(&school, NULL),
         held_out_error(&school, &school.descent.mixer));
    print_table(&school.descent.mixer);
    return finish_with(EXIT_SUCCESS);
}
