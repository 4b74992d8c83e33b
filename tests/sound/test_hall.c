/* The crowd, its hall, and a toy's own slow motion. */
#include "check.h"

#include <stdlib.h>

#include "listen.h"
#include "sound/pool.h"

enum { SECOND = SOUND_RATE };

static int count;

static void add(CueKind kind, double from, double to, float strength, float tone) {
    for (int step = (int)(from * 120); step <= (int)(to * 120); step++)
        script[count++] = (Cue){.time = step / 120.0, .kind = kind, .strength = strength, .tone = tone, .speed = 1};
}

static int by_time(const void *a, const void *b) {
    const Cue *x = a, *y = b;
    return x->time != y->time ? (x->time > y->time) - (x->time < y->time) : (int)y->kind - (int)x->kind;
}

static void perform(void) {
    qsort(script, (size_t)count, sizeof *script, by_time);
    play_in_blocks(script, count, STEP);
    count = 0;
}

/* Rises with the share of high frequencies. */
static double brightness(int from, int to) {
    double power = 0;
    for (int i = from; i < to; i++) power += square_f(heard[i + 1][0] - heard[i][0]);
    return sqrt(power / (to - from)) / level(0, from, to);
}

static double crowd_level(float excitement) {
    add(CUE_CROWD, 0, 6, excitement, 0);
    perform();
    return level(0, SECOND, LENGTH);
}

TEST(the_crowd_is_soft_and_rises_with_the_action) {
    double calm = crowd_level(0.1f);
    assert_between(calm, 0.005, 0.02);
    assert_between(crowd_level(1) / calm, 2.5, 5);
}

TEST(the_crowd_leaves_when_its_cue_lapses) {
    add(CUE_CROWD, 0, 0.5, 1, 0);
    perform();
    assert_between(last_louder_than(0), SECOND, LENGTH - 100 * MS);
    assert_between(peak(2 * SECOND, LENGTH), 0, 0.005);
}

TEST(a_gasp_hushes_the_crowd) {
    crowd_level(0.6f);
    double before = level(0, 2900 * MS, 3200 * MS);
    add(CUE_CROWD, 0, 6, 0.6f, 0);
    add(CUE_GASP, 2.4, 2.4, 0.05f, 0.5f);
    perform();
    assert_between(level(0, 2900 * MS, 3200 * MS) / before, 0.15, 0.6);
}

TEST(applause_outlasts_a_roar) {
    crowd_level(0.1f);
    double calm = brightness(4 * SECOND, 5 * SECOND);
    add(CUE_CROWD, 0, 6, 0.1f, 0);
    add(CUE_ROAR, 0.5, 0.5, 1, 0.5f);
    perform();
    assert_between(brightness(4 * SECOND, 5 * SECOND) / calm, 1.3, 4);
}

/* The bed does not depend on what else is played, so it can be taken away. */
TEST(a_crowded_hall_echoes_for_over_a_second) {
    static float bed[LENGTH];
    crowd_level(0.1f);
    for (int i = 0; i < LENGTH; i++) bed[i] = heard[i][0];
    add(CUE_CROWD, 0, 6, 0.1f, 0);
    add(CUE_SMACK, 2, 2, 0.7f, 0.5f);
    perform();
    for (int i = 0; i < LENGTH; i++) heard[i][0] -= bed[i];
    double early = level(0, 2300 * MS, 2500 * MS), late = level(0, 2800 * MS, 3000 * MS);
    assert_between(early / level(0, 2000 * MS, 2200 * MS), 0.02, 0.2);
    assert_between(60 * 0.5 / (20 * log10(early / late)), 1, 2);
}

TEST(slow_motion_lowers_what_is_already_ringing) {
    add(CUE_BOING, 0, 0, 1, 0.5f);
    perform();
    double hz = pitch(400 * MS);
    add(CUE_BOING, 0, 0, 1, 0.5f);
    add(CUE_SLOW, 0.1, 2, 1, 0.25f);
    perform();
    assert_near(pitch(600 * MS) / hz, 0.5, 0.07);
}

TEST(slow_motion_muffles_until_it_lapses) {
    add(CUE_SCRAPE, 0, 5, 1, 0.5f);
    add(CUE_SLOW, 1, 3, 1, 0.2f);
    perform();
    double open = brightness(0, SECOND);
    /* The lower pitch alone would give 0.45. */
    assert_between(brightness(2 * SECOND, 3 * SECOND) / open, 0.05, 0.2);
    assert_near(brightness(3300 * MS, 4300 * MS) / open, 1, 0.15);
}

TEST(a_seventeenth_sound_damps_the_faintest) {
    static const Layer TONE = {.level = 1, .hz = 440, .hold = 1, .decay = 1};
    static Pool pool;
    for (int i = 0; i < 20; i++) {
        pool_begin_sound(&pool, 16);
        Strike strike = {.gain = (float)(i < 16 ? 1 + i * 7 % 16 : 20), .pitch = 1, .stretch = 1};
        for (int layer = 0; layer < 2; layer++) pool_add(&pool, voice_start(&TONE, strike, (Random){0}));
        pool_next(&pool, (float[2]){0});
    }
    for (int i = 0; i < 20 * MS; i++) pool_next(&pool, (float[2]){0});
    assert_int_equal(pool.count, 2 * 16);
    for (int i = 0; i < pool.count; i++) assert_true(pool.voices[i].gain > 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_crowd_is_soft_and_rises_with_the_action),
        cmocka_unit_test(the_crowd_leaves_when_its_cue_lapses),
        cmocka_unit_test(a_gasp_hushes_the_crowd),
        cmocka_unit_test(applause_outlasts_a_roar),
        cmocka_unit_test(a_crowded_hall_echoes_for_over_a_second),
        cmocka_unit_test(slow_motion_lowers_what_is_already_ringing),
        cmocka_unit_test(slow_motion_muffles_until_it_lapses),
        cmocka_unit_test(a_seventeenth_sound_damps_the_faintest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
