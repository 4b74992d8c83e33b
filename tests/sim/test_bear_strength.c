/* The bear toy under a full load, and under random play. */
#include <stdlib.h>

#include "bear/stage.h"
#include "check.h"
#include "random.h"
#include "show.h"

enum { RANDOM_SEEDS = 3, RANDOM_INPUTS = 60 };

static int count_above(const Frame *frame, float height) {
    int count = 0;
    for (const Instance *instance = frame->instances; instance < frame->instances + frame->instance_count; instance++)
        count += instance_is(instance, "small") && instance_bounds(instance).low.y > height;
    return count;
}

/* The last of 200 leaves the spout at 3.3 s, and those that slide off the head have landed by about 5 s. */
TEST(buried_bear_waits_and_shakes_itself_free_once) {
    Show *show = show_begin("0 pour 200");
    /* The jelly's last sway may wake a few again, so the pile counts as asleep once it has stayed so a while. */
    double asleep = 3.4, now = asleep;
    while (now < 7.5 && now < asleep + 0.25) {
        now += 0.05;
        if (show_read(show, now, "smallAwake") > 0) asleep = now + 0.05;
    }
    assert_between(asleep, 4, 7);
    assert_near(show_read(show, now, "smallBears"), 200, 0);
    assert_near(show_read(show, now, "shakeOffs"), 0, 0);
    int covering = count_above(show_frame(show, now), 0.5f);
    assert_near(show_read(show, asleep + 1.1, "shakeOffs"), 1, 0);
    assert_true(show_read(show, 14, "asleep"));
    assert_int_equal(show_toasts(show, "Shook it off."), 1);
    assert_between(count_above(show_frame(show, 14), 0.5f), 0, covering / 4.0);
}

TEST(shaken_pile_jumps_and_is_still_again_without_sleep) {
    Show *show = show_begin("0 set sleep off\n0 pour 140\n3 shake");
    assert_between(show_read(show, 3.1, "smallTopSpeed"), 1, 10);
    for (int tick = 0; tick < 30; tick++) assert_between(show_read(show, 6 + tick / 120.0, "smallTopSpeed"), 0, 0.02);
    assert_near(show_read(show, 6.5, "smallAwake"), 140, 2);
}

TEST(sleeping_world_keeps_its_hash) {
    Show *show = show_begin("0 pour 30");
    uint64_t hash = show_hash(show, 6);
    assert_true(show_read(show, 6, "asleep"));
    assert_true(show_hash(show, 60) == hash);
}

static void random_input(Show *show, Random *random) {
    static const char *const AT_A_POINT[] = {"press", "press", "move", "move", "move", "poke", "bite", "pour 12"};
    static const char *const PLAIN[] = {"release",      "pour 25",        "stream on",      "stream off",
                                        "feed 10",      "shake",          "drop",           "empty",
                                        "clear",        "fade 0.3",       "tool bite",      "tool hand",
                                        "tool hand",    "set firmness 0", "set firmness 1", "set wobble 0",
                                        "set wobble 1", "speed 0.5",      "speed 1.5",      "camera 70 20 0.8 0.2"};
    if (random_below(random, 2)) {
        show_input(show, "%s", PLAIN[random_below(random, sizeof PLAIN / sizeof *PLAIN)]);
        return;
    }
    float x = random_between(random, 0.25f, 0.75f);
    float y = random_between(random, 0.1f, 0.9f);
    show_input(show, "%s %f %f", AT_A_POINT[random_below(random, sizeof AT_A_POINT / sizeof *AT_A_POINT)], x, y);
}

static void assert_sound(Show *show) {
    PlayerState state = player_state(show->player);
    for (int i = 0; i < state.reading_count; i++) assert_between(state.readings[i].value, 0, 1000);
    assert_between(show_read(show, state.t, "minDet"), 1e-3, 2);
    assert_between(show_read(show, state.t, "smallBears"), 0, 200);
    const Frame *frame = show_frame(show, state.t);
    Affine into_tray = affine_inverse(frame_find(frame, "tray", 0)->pose);
    for (const Instance *instance = frame->instances; instance < frame->instances + frame->instance_count; instance++) {
        assert_between(mat3_determinant(instance->pose.linear), 1e-12, 1000);
        if (!instance_is(instance, "small")) continue;
        Vec3 centre = affine_apply(instance->pose, vec3(0, 0.45f, 0)), local = affine_apply(into_tray, centre);
        assert_between(centre.y, TABLE_HEIGHT, 10);
        /* One on the table may roll under a tipped tray. */
        if (centre.y > 0.05f + TABLE_HEIGHT || into_tray.origin.y == 0)
            assert_true(local.y > -0.005f || local.x * local.x + local.z * local.z > square_f(TRAY_FLAT_RADIUS));
    }
}

/* GUMMY_SEEDS=N runs more of them. */
TEST(random_play_breaks_nothing_and_replays_to_the_same_hash) {
    const char *more = getenv("GUMMY_SEEDS");
    for (long seed = 1; seed <= (more ? strtol(more, NULL, 10) : RANDOM_SEEDS); seed++) {
        Show *show = show_begin("0 pour 40");
        Random random = random_stream((uint64_t)seed, 0);
        for (int i = 0; i < RANDOM_INPUTS; i++) {
            random_input(show, &random);
            player_advance(show->player, random_between(&random, 0, 0.15f));
            assert_sound(show);
        }
        PlayerState live = player_state(show->player);
        player_rewind(show->player);
        assert_true(show_hash(show, live.t) == live.hash);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buried_bear_waits_and_shakes_itself_free_once),
        cmocka_unit_test(shaken_pile_jumps_and_is_still_again_without_sleep),
        cmocka_unit_test(sleeping_world_keeps_its_hash),
        cmocka_unit_test(random_play_breaks_nothing_and_replays_to_the_same_hash),
    };
    return cmocka_run_group_tests(tests, NULL, show_end);
}
