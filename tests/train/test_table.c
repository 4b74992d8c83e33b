/* A mixer is taught in floating point and runs in fixed point. */
#include "fail.h" /* before cmocka, which has a macro named fail */

#include "check.h"
#include "float_network.h"
#include "packing.h"
#include "random.h"
#include "table.h"

static Pupil mixer;
static uint32_t table[FIXED_PAIRS(MIXER_CLUES, MIXER_WIDTH, MIXER_TERMS)];

static void fix_random_mixer(NetworkShape shape, Random *random) {
    mixer.shape = shape;
    for (int i = 0; i < NETWORK_WEIGHTS(shape.clues, shape.width, shape.terms); i++)
        mixer.weights[i] = random_between(random, -0.25f, 0.25f);
    table_fix(&mixer, table);
}

TEST(gl_gets_the_weights_that_were_taught) {
    Random random = random_stream(2, 0);
    float weights[HUNCH_WEIGHTS];
    fix_random_mixer(HUNCH_SHAPE, &random);
    network_unpack(HUNCH_SHAPE, table, weights);
    for (int i = 0; i < HUNCH_WEIGHTS; i++) assert_near(weights[i], mixer.weights[i], 0.00025);
}

TEST(fixed_point_gives_the_gains_that_were_taught) {
    Random random = random_stream(1, 0);
    fix_random_mixer(MIXER_SHAPE, &random);
    for (int round = 0; round < 20; round++) {
        Vf clues[MIXER_CLUES], units[2 * MIXER_WIDTH], taught[MIXER_TERMS], fixed[MIXER_TERMS];
        for (int i = 0; i < MIXER_CLUES; i++) {
            clues[i] = vf(0);
            for (int lane = 0; lane < LANES; lane++) clues[i][lane] = random_between(&random, -3, 3);
        }
        float_network_run(MIXER_SHAPE, mixer.weights, clues, units, taught);
        network_run(MIXER_SHAPE, table, clues, MIXER_CLUES, fixed);
        for (int i = 0; i < MIXER_TERMS; i++)
            for (int lane = 0; lane < LANES; lane++) assert_near(fixed[i][lane] / taught[i][lane], 1, 0.01);
    }
}

TEST(a_revision_starts_from_the_table_and_can_go_part_of_the_way_back) {
    static Panel panel;
    static uint32_t again[FIXED_PAIRS(MIXER_CLUES, MIXER_WIDTH, MIXER_TERMS)];
    panel.course = (Course){.shape = MIXER_SHAPE, .mixers = BEAR_MIXERS, .grids = RUN_ENDS};
    table_approach(&panel, (Taught){MIXERS, HINTS}, 0.25f);
    for (int i = 0; i < HINT_VALUES; i++)
        assert_near(4 * HINT_STEPS * panel.pages[1][3].values[i], HINTS[1].pages[3][i], 1e-3);
    table_approach(&panel, (Taught){MIXERS, HINTS}, 1);
    for (int i = 0; i < BEAR_MIXERS; i++) {
        panel.pupils[i].shape = MIXER_SHAPE;
        table_fix(&panel.pupils[i], again);
        assert_memory_equal(again, MIXERS[i], sizeof again);
    }
}

TEST(numbers_past_its_range_are_held_at_the_limit) {
    assert_int_equal(fixed_clue(vf(1e9f))[0], INT16_MAX);
    assert_int_equal(fixed_clue(vf(-1e9f))[0], (uint16_t)-INT16_MAX);
    Vu unit;
    int listed;
    network_rectify((const Vi[]){vi(INT32_MIN), vi(INT32_MAX)}, 1, &unit, &listed);
    assert_int_equal(unit[0], INT16_MAX << 16);
}

TEST(packed_rows_come_back_within_their_precision) {
    enum { COUNT = 6 };
    const Vf rows[COUNT] = {vf(0), vf(-3.14159f), vf(1.9999f), vf(1e-7f), vf(1.00389f), vf(-250.3f)};
    uint32_t words[COUNT / 2 * LANES];
    Vf back[COUNT];
    const uint32_t *end = pack_rows(words, rows, COUNT);
    assert_ptr_equal(end, unpack_rows(back, words, COUNT));
    for (int i = 0; i < COUNT; i++) assert_near(back[i][LANES - 1], rows[i][0], 0.004 * fabsf(rows[i][0]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gl_gets_the_weights_that_were_taught),
        cmocka_unit_test(fixed_point_gives_the_gains_that_were_taught),
        cmocka_unit_test(a_revision_starts_from_the_table_and_can_go_part_of_the_way_back),
        cmocka_unit_test(numbers_past_its_range_are_held_at_the_limit),
        cmocka_unit_test(packed_rows_come_back_within_their_precision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
