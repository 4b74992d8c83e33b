#include "check.h"

#include <stdlib.h>
#include <string.h>

#include "random.h"
#include "sound/sound.h"

enum { LENGTH = 3 * SOUND_RATE, STEP = SOUND_RATE / 120, MAX_CUES = 40000, MS = SOUND_RATE / 1000 };

static float heard[LENGTH][SOUND_CHANNELS];
static Cue script[MAX_CUES];

/* As a host does: each block's cues, then its samples. */
static void play_in_blocks(const Cue *cues, int count, int block) {
    Arena arena = arena_over(calloc(1, SOUND_MEMORY), SOUND_MEMORY);
    Sound *sound = sound_create(&arena);
    assert_non_null(sound);
    for (int from = 0, next = 0; from < LENGTH; from += block) {
        while (next < count && cues[next].time * SOUND_RATE <= from + block) sound_add(sound, &cues[next++]);
        sound_render(sound, heard[from], min_i(block, LENGTH - from));
    }
    free(arena.base);
}

static void play(Cue cue) { play_in_blocks(&cue, 1, STEP); }
static Cue cue_of(CueKind kind) { return (Cue){.kind = kind, .strength = 1, .tone = 0.5f, .speed = 1}; }

/* `each_step` cues of each kind from `first` to `last`, at every step of two seconds. */
static int write_storm(CueKind first, CueKind last, int each_step) {
    Random random = random_stream(1, 0);
    int count = 0;
    for (int step = 0; step < 240; step++)
        for (int i = 0; i < each_step * (int)(last - first + 1); i++) {
            script[count] = cue_of((CueKind)((int)first + i / each_step));
            script[count].time = step / 120.0;
            script[count++].pan = random_between(&random, -1, 1);
        }
    return count;
}

static float peak(int from, int to) {
    float largest = 0;
    for (int i = from; i < to; i++) largest = max_f(largest, max_f(fabsf(heard[i][0]), fabsf(heard[i][1])));
    return largest;
}

static double level(int channel, int from, int to) {
    double power = 0;
    for (int i = from; i < to; i++) power += square_f(heard[i][channel]);
    return sqrt(power / (to - from));
}

static int first_louder_than(float floor) {
    int i = 0;
    while (i < LENGTH && peak(i, i + 1) <= floor) i++;
    return i;
}

static int last_louder_than(float floor) {
    int i = LENGTH - 1;
    while (i >= 0 && peak(i, i + 1) <= floor) i--;
    return i;
}

/* The frequency of the strongest resonance up to 1 kHz, from a sample on. */
static double pitch(int from) {
    double best_hz = 0, best = 0;
    for (int hz = 30; hz < 1000; hz += 3) {
        double turn = 2 * cos_f(2 * PI * (float)hz / SOUND_RATE), a = 0, b = 0;
        for (int i = from; i < SOUND_RATE; i++) {
            double next = heard[i][0] + turn * a - b;
            b = a;
            a = next;
        }
        double power = a * a + b * b - turn * a * b;
        if (power > best) best = power, best_hz = hz;
    }
    return best_hz;
}

TEST(every_cue_but_a_toast_is_heard_and_ends_in_exact_silence) {
    for (int kind = 0; kind < CUE_KIND_COUNT; kind++) {
        play(cue_of((CueKind)kind));
        if (kind == CUE_TOAST) assert_int_equal(last_louder_than(0), -1);
        if (kind != CUE_TOAST) assert_between(peak(0, LENGTH), 0.1, 0.8);
        assert_between(last_louder_than(0), -1, 2 * SOUND_RATE);
    }
}

TEST(a_sound_starts_on_its_cue) {
    Cue cue = cue_of(CUE_HARD_HIT);
    cue.time = 1.2345;
    play(cue);
    assert_between(first_louder_than(0), 59256, 59257);
    assert_between(first_louder_than(peak(0, LENGTH) / 2), 59256, 59256 + MS);
}

TEST(blocks_of_any_size_give_the_same_samples) {
    int count = write_storm(CUE_POKE, CUE_TOAST, 2);
    play_in_blocks(script, count, STEP);
    uint64_t expected = hash_bytes(HASH_START, heard, sizeof heard);
    const int blocks[] = {1, 127, 1602, SOUND_RATE};
    for (int i = 0; i < 4; i++) {
        play_in_blocks(script, count, blocks[i]);
        assert_int_equal(hash_bytes(HASH_START, heard, sizeof heard), expected);
    }
}

TEST(everything_at_once_stays_under_the_ceiling) {
    play_in_blocks(script, write_storm(CUE_POKE, CUE_TOAST, 10), STEP);
    assert_between(peak(0, LENGTH), 0.7, SOUND_CEILING);
}

TEST(a_flood_of_hits_is_still_a_rattle) {
    play_in_blocks(script, write_storm(CUE_HARD_HIT, CUE_HARD_HIT, 1), STEP);
    double trickle = level(0, 0, 2 * SOUND_RATE);
    play_in_blocks(script, write_storm(CUE_HARD_HIT, CUE_HARD_HIT, 150), STEP);
    double flood = level(0, 0, 2 * SOUND_RATE);
    assert_between(flood / trickle, 0.8, 1.5);

    /* Steady noise would have no quiet moments. */
    int lulls = 0;
    for (int ms = 0; ms < 2000; ms += 2) lulls += level(0, ms * MS, (ms + 2) * MS) < flood / 2;
    assert_between(lulls, 300, 900);
}

TEST(a_firmer_poke_is_lower) {
    enum { GLIDE_OVER = 100 * MS };
    Cue cue = cue_of(CUE_POKE);
    cue.tone = 0;
    play(cue);
    double soft = pitch(GLIDE_OVER);
    cue.tone = 1;
    play(cue);
    assert_between(pitch(GLIDE_OVER) / soft, 0.45, 0.65);
}

TEST(quarter_speed_is_an_octave_down_and_four_times_as_long) {
    Cue cue = cue_of(CUE_WOBBLE);
    play(cue);
    double hz = pitch(0), length = last_louder_than(0.01f);
    cue.speed = 0.25f;
    play(cue);
    assert_near(pitch(0) / hz, 0.5, 0.06);
    assert_near(last_louder_than(0.01f) / length, 4, 0.4);
}

TEST(the_wobble_fades_with_the_motion) {
    int count = write_storm(CUE_WOBBLE, CUE_WOBBLE, 1);
    for (int i = 0; i < count; i++) script[i].strength = exp_f(-(float)script[i].time);
    play_in_blocks(script, count, STEP);
    assert_near(level(0, SOUND_RATE, 2 * SOUND_RATE) / level(0, 0, SOUND_RATE), 0.4, 0.12);
}

TEST(a_cue_on_the_left_is_heard_on_the_left) {
    Cue cue = cue_of(CUE_SOFT_HIT);
    cue.pan = -1;
    play(cue);
    assert_between(level(0, 0, LENGTH) / level(1, 0, LENGTH), 3, 6);
}

TEST(cues_past_the_queue_are_dropped) {
    for (int i = 0; i <= SOUND_MAX_WAITING; i++) script[i] = cue_of(CUE_TOAST);
    script[SOUND_MAX_WAITING] = cue_of(CUE_POKE);
    play_in_blocks(script, SOUND_MAX_WAITING + 1, STEP);
    assert_int_equal(last_louder_than(0), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cue_but_a_toast_is_heard_and_ends_in_exact_silence),
        cmocka_unit_test(a_sound_starts_on_its_cue),
        cmocka_unit_test(blocks_of_any_size_give_the_same_samples),
        cmocka_unit_test(everything_at_once_stays_under_the_ceiling),
        cmocka_unit_test(a_flood_of_hits_is_still_a_rattle),
        cmocka_unit_test(a_firmer_poke_is_lower),
        cmocka_unit_test(quarter_speed_is_an_octave_down_and_four_times_as_long),
        cmocka_unit_test(the_wobble_fades_with_the_motion),
        cmocka_unit_test(a_cue_on_the_left_is_heard_on_the_left),
        cmocka_unit_test(cues_past_the_queue_are_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
