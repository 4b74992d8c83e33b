/* Standard's mixer is taught in floating point and runs in fixed point. */
#include "fail.h" /* before cmocka, which has a macro named fail */

#include "check.h"
#include "random.h"
#include "ray/fixed_network.h"
#include "table.h"

static const NetworkShape SHAPE = {MIXER_CLUES, MIXER_WIDTH, MIXER_TERMS};

TEST(fixed_point_gives_the_gains_that_were_taught) {
    static Pupil mixer;
    static uint32_t table[FIXED_PAIRS(MIXER_CLUES, MIXER_WIDTH, MIXER_TERMS)];
    Random random = random_stream(1, 0);
    mixer.shape = SHAPE;
    for (int i = 0; i < NETWORK_WEIGHTS(MIXER_CLUES, MIXER_WIDTH, MIXER_TERMS); i++)
        mixer.weights[i] = random_between(&random, -0.25f, 0.25f);
    table_fix(&mixer, table);
    for (int round = 0; round < 20; round++) {
        Vf clues[MIXER_CLUES], units[2 * MIXER_WIDTH], taught[MIXER_TERMS], fixed[MIXER_TERMS];
        for (int i = 0; i < MIXER_CLUES; i++) {
            clues[i] = vf(0);
            for (int lane = 0; lane < LANES; lane++) clues[i][lane] = random_between(&random, -3, 3);
        }
        network_run(SHAPE, mixer.weights, clues, units, taught);
        fixed_network_run(SHAPE, table, clues, fixed);
        for (int i = 0; i < MIXER_TERMS; i++)
            for (int lane = 0; lane < LANES; lane++) assert_near(fixed[i][lane] / taught[i][lane], 1, 0.01);
    }
}

TEST(numbers_past_its_range_are_held_at_the_limit) {
    assert_int_equal(fixed_clue(vf(1e9f))[0], INT16_MAX);
    assert_int_equal(fixed_clue(vf(-1e9f))[0], (uint16_t)-INT16_MAX);
    assert_int_equal(fixed_unit(vi(INT32_MAX))[0], INT16_MAX);
    assert_int_equal(fixed_unit(vi(INT32_MIN))[0], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(fixed_point_gives_the_gains_that_were_taught),
                                       cmocka_unit_test(numbers_past_its_range_are_held_at_the_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
