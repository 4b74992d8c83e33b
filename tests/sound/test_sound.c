#include "check.h"

#include "listen.h"
#include "random.h"

TEST(every_event_is_heard_and_ends_in_exact_silence) {
    for (int kind = 0; kind < CUE_KIND_COUNT; kind++) {
        if (kind == CUE_CROWD) continue;
        play(cue_of((CueKind)kind));
        if (kind == CUE_TOAST || kind == CUE_SLOW) {
            assert_int_equal(last_louder_than(0), -1);
            continue;
        }
        assert_between(peak(0, LENGTH), 0.1, 0.8);
        assert_between(last_louder_than(0), 0, kind < CUE_TOAST ? 2 * SOUND_RATE : LENGTH - 100 * MS);
    }
}

TEST(the_sounds_of_the_tray_are_pinned) {
    int count = write_storm(CUE_POKE, CUE_TOAST, 2);
    for (int i = count / 2; i < count; i++) script[i].speed = 0.3f, script[i].strength = 0.6f;
    play_in_blocks(script, count, STEP);
    assert_int_equal(hash_bytes(HASH_START, heard, sizeof heard), 0x51ad9c48e86b8dd);
}

TEST(no_two_soundings_are_alike) {
    enum { LATER = 3 * SOUND_RATE };
    Cue twice[2] = {cue_of(CUE_STOMP), cue_of(CUE_STOMP)};
    twice[1].time = 3;
    play_in_blocks(twice, 2, STEP);
    assert_near(level(0, LATER, LENGTH) / level(0, 0, LATER), 1, 0.15);
    for (int i = 0; i < LATER; i++) heard[LATER + i][0] -= heard[i][0];
    assert_between(level(0, LATER, LENGTH) / level(0, 0, LATER), 0.3, 2);
}

TEST(a_faster_slap_is_higher) {
    Cue cue = cue_of(CUE_SMACK);
    cue.tone = 0;
    play(cue);
    double slow = pitch(60 * MS);
    cue.tone = 1;
    play(cue);
    assert_between(pitch(60 * MS) / slow, 1.6, 2.2);
}

TEST(a_scrape_follows_the_slide) {
    int count = write_storm(CUE_SCRAPE, CUE_SCRAPE, 1);
    for (int i = 0; i < count; i++) script[i].strength = i < count / 2 ? 0.25f : 1;
    play_in_blocks(script, count, STEP);
    assert_near(level(0, 0, SOUND_RATE) / level(0, SOUND_RATE, 2 * SOUND_RATE), 0.25, 0.06);
    assert_between(last_louder_than(0.005f), 2 * SOUND_RATE, 2 * SOUND_RATE + 250 * MS);
}

TEST(drums_build_to_their_last_stroke) {
    const struct {
        CueKind kind;
        float seconds;
    } phrases[] = {{CUE_RHYTHM, RHYTHM_SECONDS}, {CUE_ROLL, ROLL_SECONDS}};
    for (int i = 0; i < 2; i++) {
        play(cue_of(phrases[i].kind));
        int end = (int)(phrases[i].seconds * SOUND_RATE);
        assert_between(level(0, end / 2, end) / level(0, 0, end / 2), 1.3, 3);
        assert_between(level(0, end, end + 50 * MS) / level(0, end - 50 * MS, end), 1.5, 6);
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
    int count = write_storm(CUE_POKE, CUE_SLOW, 1);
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
    play_in_blocks(script, write_storm(CUE_POKE, CUE_CROWD, 10), STEP);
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
        cmocka_unit_test(every_event_is_heard_and_ends_in_exact_silence),
        cmocka_unit_test(the_sounds_of_the_tray_are_pinned),
        cmocka_unit_test(no_two_soundings_are_alike),
        cmocka_unit_test(a_faster_slap_is_higher),
        cmocka_unit_test(a_scrape_follows_the_slide),
        cmocka_unit_test(drums_build_to_their_last_stroke),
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
