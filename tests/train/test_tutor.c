/* The mixer's trainer, on a study whose truth is made up: the unmixed picture, but brighter. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fail.h" /* before cmocka, which has a macro named fail */

#include "check.h"
#include "descent.h"
#include "tutor.h"

enum { STUDY = 0 };
static const float BRIGHTER = 1.4f;

static Lesson *lesson;
static Desk *desk;
static Critic critic;
static Descent descent;

static void write_truth(const char *path) {
    static Vec4 light[STUDY_PIXELS];
    RenderDef def = study_def(STUDY, QUALITY_STANDARD);
    study_render(STUDY, &def, light);
    for (int i = 0; i < STUDY_PIXELS; i++) light[i] = vec4_of(vec3_scale(vec3_of(light[i]), BRIGHTER), 1);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(light, sizeof light, 1, file), 1);
    assert_int_equal(fclose(file), 0);
}

/* The tile with the most candy. */
static int take_lesson(void **state __attribute__((unused))) {
    char folder[] = "studies-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char *path = format_text("%s/%04d.truth", folder, STUDY);
    write_truth(path);
    Lesson *all[STUDY_TILES];
    int count = lessons_of_study(STUDY, folder, all);
    for (int i = 0; i < count; i++)
        if (!lesson || all[i]->pixels > lesson->pixels) lesson = all[i];
    for (int i = 0; i < count; i++)
        if (all[i] != lesson) free(all[i]);
    LANES_PICK(isa_best(), critic_prepare)(&critic);
    desk = LANES_PICK(isa_best(), tutor_desk)();
    int trouble = unlink(path) || rmdir(folder) || !lesson;
    free(path);
    return trouble;
}

static float mark(const Mixer *mixer, Mixer *slope) {
    return LANES_PICK(isa_best(), tutor_mark)(desk, &critic, lesson, mixer, slope) / (float)lesson->pixels;
}

/* One layer at a time takes a small step each way along its own slope. */
TEST(slopes_foretell_the_change_in_error) {
    static Mixer slope, moved, unused;
    const size_t starts[] = {offsetof(Mixer, first), offsetof(Mixer, second), offsetof(Mixer, last), sizeof(Mixer)};
    const float step = 0.02f, *slopes = (const float *)&slope;
    LANES_PICK(isa_best(), descent_start)(&descent);
    mark(&descent.mixer, &slope);
    for (int layer = 0; layer < 3; layer++) {
        size_t first = starts[layer] / sizeof(float), end = starts[layer + 1] / sizeof(float);
        float squares = 0, errors[2];
        for (size_t i = first; i < end; i++) squares += square_f(slopes[i]);
        for (int side = 0; side < 2; side++) {
            moved = descent.mixer;
            for (size_t i = first; i < end; i++)
                ((float *)&moved)[i] += (side ? step : -step) * slopes[i] / sqrtf(squares);
            errors[side] = mark(&moved, &unused);
        }
        assert_near((errors[1] - errors[0]) / (2 * step) * (float)lesson->pixels / sqrtf(squares), 1, 0.05);
    }
}

TEST(descent_learns_a_brighter_candy) {
    enum { STEPS = 400 };
    static Mixer slope;
    LANES_PICK(isa_best(), descent_start)(&descent);
    float before = mark(&descent.mixer, &slope);
    for (int step = 0; step < STEPS; step++) {
        mark(&descent.mixer, &slope);
        LANES_PICK(isa_best(), descent_step)(&descent, &slope, 1, ((float)step + 0.5f) / STEPS);
    }
    assert_between(mark(&descent.mixer, &slope), 0, 0.7f * before);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(slopes_foretell_the_change_in_error),
                                       cmocka_unit_test(descent_learns_a_brighter_candy)};
    return cmocka_run_group_tests(tests, take_lesson, NULL);
}
