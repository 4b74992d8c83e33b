/* The mixers' trainer, on a study whose truth is made up: the unmixed picture, but brighter. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fail.h" /* before cmocka, which has a macro named fail */

#include "check.h"
#include "compare/flip.h"
#include "descent.h"
#include "shade/tone.h"
#include "subjects.h"
#include "tutor.h"

enum { FULL_BAG = FIRST_CROWDED_STUDY + 4, BARE_TRAY = FIRST_SET_STUDY + 19, BARE_RING = FIRST_SUMO_SET_STUDY };
static const float BRIGHTER = 1.4f;

static Course course;
static int number; /* of the study */
static Lesson *lesson;
static Desk *desk;
static Critic critic;
static Descent descent;

static void write_truth(const char *path) {
    Study *study = study_create(number);
    RenderDef def = study_def(study, course.rung);
    Vec4 *light = study_render(study, &def);
    for (int i = 0; i < STUDY_PIXELS; i++) light[i] = vec4_of(vec3_scale(vec3_of(light[i]), BRIGHTER), 1);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(light, sizeof *light, STUDY_PIXELS, file), STUDY_PIXELS);
    assert_int_equal(fclose(file), 0);
    free(light), study_free(study);
}

/* The tile that has the most to teach. */
static int take_lesson(void **state __attribute__((unused))) {
    char folder[] = "studies-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char *path = format_text("%s/%04d.truth", folder, number);
    write_truth(path);
    Lesson *all[STUDY_TILES];
    int count = lessons_of_study(number, &course, folder, all);
    for (int i = 0; i < count; i++)
        if (!lesson || all[i]->pixels > lesson->pixels) lesson = all[i];
    for (int i = 0; i < count; i++)
        if (all[i] != lesson) lesson_free(all[i]);
    LANES_PICK(isa_best(), critic_prepare)(&critic);
    desk = LANES_PICK(isa_best(), tutor_desk)();
    int trouble = unlink(path) || rmdir(folder) || !lesson;
    free(path);
    return trouble;
}

static int drop_lesson(void **state __attribute__((unused))) {
    lesson_free(lesson), free(desk);
    lesson = NULL;
    return 0;
}

static float mark(const Panel *mixers, Slopes *slopes) {
    return LANES_PICK(isa_best(), tutor_mark)(desk, &critic, lesson, mixers, slopes) / (float)lesson->pixels;
}

static Picture picture_of(const Swatch *swatch, uint16_t *rgba) {
    for (int i = 0; i < TILE_PIXELS; i++) {
        Vec3 light = {swatch->planes[0][i], swatch->planes[1][i], swatch->planes[2][i]};
        Vec3 shown = v3_lane(tone_map(v3_splat(light)), 0);
        for (int k = 0; k < 4; k++) rgba[4 * i + k] = (uint16_t)(PICTURE_WHITE * (k < 3 ? vec3_axis(shown, k) : 1));
    }
    return (Picture){{TILE, TILE}, rgba};
}

/* The critic's rounded corners make its figure a little the larger. */
TEST(the_critic_agrees_with_gummy_diff) {
    static uint16_t rgba[2][4 * TILE_PIXELS];
    float errors[TILE_PIXELS] = {0}, sum = 0;
    Picture ours = picture_of(&lesson->picture, rgba[0]), target = picture_of(&lesson->target, rgba[1]);
    flip_measure(&ours, &target, 0, errors);
    for (int i = 0; i < TILE_PIXELS; i++) sum += lesson->cone_of[i] < 0 ? 0 : errors[i];
    assert_between(mark(NULL, NULL) * (float)lesson->pixels / sum, 1, 1.1);
}

static void start_descent(void) { LANES_PICK(isa_best(), descent_start)(&descent, course); }

/* The change in error for a small step each way along one layer's own slope, over what that slope foretells. */
static float change_over_foretold(const Slopes *all, int which, int index) {
    static Panel moved;
    static Slopes unused;
    const float step = 0.02f, *slopes = all->pupils[which].weights;
    const PupilLayer layer = pupil_layer(course.shape, index);
    const int first = layer.first, end = first + (layer.inputs + 1) * layer.outputs;
    float squares = 0, errors[2];
    for (int i = first; i < end; i++) squares += square_f(slopes[i]);
    for (int side = 0; side < 2; side++) {
        moved = descent.mixers;
        for (int i = first; i < end; i++)
            moved.pupils[which].weights[i] += (side ? step : -step) * slopes[i] / sqrtf(squares);
        errors[side] = mark(&moved, &unused);
    }
    return (errors[1] - errors[0]) / (2 * step) * (float)lesson->pixels / sqrtf(squares);
}

/* The lesson's groups take turns between the first mixer and the last. */
TEST(slopes_foretell_the_change_in_error) {
    static Slopes slopes;
    const int last = course.mixers - 1;
    for (int group = 0; group < lesson->groups; group++) lesson->mixer_of[group] = (uint8_t)(group % 2 * last);
    start_descent();
    mark(&descent.mixers, &slopes);
    for (int index = 0; index < PUPIL_LAYERS; index++) {
        assert_near(change_over_foretold(&slopes, 0, index), 1, 0.05);
        assert_near(change_over_foretold(&slopes, last, index), 1, 0.05);
    }
}

/* As above, along the slope of the last page that the lesson blends, of the last grid. */
TEST(the_slopes_of_hints_foretell_it_too) {
    static Slopes slopes, unused;
    for (int group = 0; group < lesson->groups; group++) lesson->mixer_of[group] = MIXER_BIG_BEAR;
    start_descent();
    mark(&descent.mixers, &slopes);
    const int grid = course.grids - 1;
    const float step = 0.5f, share = slopes.blend.shares[BLENDED_PAGES - 1];
    float squares = 0, errors[2];
    for (int i = 0; i < HINT_VALUES; i++) squares += square_f(slopes.hints[grid].values[i]);
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < HINT_VALUES; i++)
            descent.mixers.pages[grid][slopes.blend.pages[BLENDED_PAGES - 1]].values[i] =
                (side ? step : -step) * slopes.hints[grid].values[i] / sqrtf(squares);
        errors[side] = mark(&descent.mixers, &unused);
    }
    assert_near((errors[1] - errors[0]) / (2 * step) * (float)lesson->pixels / (share * sqrtf(squares)), 1, 0.05);
}

TEST(only_the_pages_that_a_lesson_blends_learn_from_it) {
    static Slopes slopes;
    for (int group = 0; group < lesson->groups; group++) lesson->mixer_of[group] = MIXER_BIG_BEAR;
    start_descent();
    const float before = mark(&descent.mixers, &slopes);
    LANES_PICK(isa_best(), descent_step)(&descent, &slopes, 1, 0.5f);
    for (int page = 0; page < HINT_PAGES; page++) {
        bool blended = false;
        for (int k = 0; k < BLENDED_PAGES; k++) blended |= lesson->blend.pages[k] == page;
        float most = 0;
        for (int i = 0; i < HINT_VALUES; i++) most = max_f(most, fabsf(descent.mixers.pages[0][page].values[i]));
        assert_int_equal(most > 1e-4f, blended);
    }
    static Panel learnt;
    learnt = descent.mixers;
    start_descent();
    memcpy(descent.mixers.pages, learnt.pages, sizeof learnt.pages);
    assert_between(mark(&descent.mixers, &slopes), 0, before - 1e-5f);
}

TEST(descent_learns_a_brighter_picture) {
    enum { STEPS = 400 };
    static Slopes slope;
    start_descent();
    float before = mark(&descent.mixers, &slope);
    for (int step = 0; step < STEPS; step++) {
        mark(&descent.mixers, &slope);
        LANES_PICK(isa_best(), descent_step)(&descent, &slope, 1, ((float)step + 0.5f) / STEPS);
    }
    assert_between(mark(&descent.mixers, &slope), 0, 0.7f * before);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_critic_agrees_with_gummy_diff),
                                       cmocka_unit_test(slopes_foretell_the_change_in_error),
                                       cmocka_unit_test(descent_learns_a_brighter_picture)};
    const struct CMUnitTest of_hints[] = {cmocka_unit_test(the_slopes_of_hints_foretell_it_too),
                                          cmocka_unit_test(only_the_pages_that_a_lesson_blends_learn_from_it)};
    const struct {
        const char *name;
        int study;
    } tables[] = {{"draft", 0}, {"standard", 0}, {"crowd", FULL_BAG}, {"set", BARE_TRAY}, {"sumo-set", BARE_RING}};
    int failed = 0;
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        course = subject_named(tables[i].name, false).course;
        number = tables[i].study;
        failed += cmocka_run_group_tests(tests, take_lesson, drop_lesson);
        if (course.grids) failed += cmocka_run_group_tests(of_hints, take_lesson, drop_lesson);
    }
    return failed;
}
