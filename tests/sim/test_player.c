/* The player, with a toy that only counts, and then with the bear. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "random.h"
#include "show.h"

static struct {
    int steps, steps_at_action;
    Moment moment;
} counter;

static void *create(Arena *arena, ToyHost *host) {
    (void)arena, (void)host;
    return &counter;
}
static void restart(void *toy, uint32_t seed) {
    (void)toy, (void)seed;
    counter.steps = 0;
    counter.steps_at_action = -1;
}
static void act(void *toy, const Action *action, const Camera *view) {
    (void)toy, (void)view;
    if (action->kind != ACTION_SET) counter.steps_at_action = counter.steps;
}
static void step(void *toy) {
    (void)toy;
    counter.steps++;
}
static Camera camera(const void *toy, float between) {
    (void)toy, (void)between;
    return (Camera){.distance = 1, .spread = 1, .elevation = 0.5f};
}
static void frame(void *toy, Moment moment, FrameNeeds needs, Frame *out) {
    (void)toy, (void)needs, (void)out;
    counter.moment = moment;
}

static Player *count_through(const char *lines) {
    static const Toy COUNTER = {
        .create = create, .restart = restart, .act = act, .step = step, .camera = camera, .frame = frame};
    static Action actions[4];
    static unsigned char memory[4096];
    static Take take;
    char text[256];
    TakeError error;
    int length = snprintf(text, sizeof text, "gummy-take 1\ntoy bear\n%s", lines);
    take = take_over(actions, 4);
    assert_true(take_parse(&take, text, (size_t)length, &error));
    take.toy = &COUNTER;
    memset(memory, 0, sizeof memory);
    Arena arena = arena_over(memory, sizeof memory);
    return player_create(&arena, &(PlayerDef){.take = &take});
}

static Camera draw(Player *player) {
    static Frame drawn;
    player_frame(player, ORBIT_NONE, (FrameNeeds){0}, &drawn);
    return drawn.camera;
}

/* How far the world has run in the present frame, in steps. */
static double shown(Player *player) {
    draw(player);
    return counter.steps - 1 + (double)counter.moment.between;
}

TEST(action_applies_at_the_first_tick_at_or_after_its_time) {
    const struct {
        const char *line;
        int tick;
    } cases[] = {{"0 reset", 0},      {"0.0001 reset", 1}, {"0.016667 reset", 2},
                 {"0.0167 reset", 3}, {"0.1 reset", 12},   {"3599.9 reset", 431988}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Player *player = count_through(cases[i].line);
        if (cases[i].tick) {
            player_seek(player, (cases[i].tick - 0.1) / 120);
            assert_int_equal(counter.steps_at_action, -1);
        }
        player_seek(player, cases[i].tick / 120.0);
        assert_int_equal(counter.steps_at_action, cases[i].tick);
    }
}

TEST(slow_motion_stretches_the_steps_and_the_shutter) {
    Player *player = count_through("1 speed 0.25\n3 speed 2");
    player_seek(player, 1 + 1 / 60.0);
    assert_near(shown(player), 120.5, 1e-6);
    assert_near(counter.moment.shutter, 0.125, 1e-6);
    player_seek(player, 4);
    assert_near(shown(player), 120 + 60 + 240, 1e-6);
    assert_int_equal(player_steps(player), 420);
}

TEST(camera_glides_from_wherever_it_is) {
    Player *player = count_through("1 camera 40 0 4 2\n2 camera 0 0 1 1");
    player_seek(player, 2);
    assert_near(draw(player).azimuth, radians(20), 1e-5);
    assert_near(draw(player).spread, 0.5, 1e-5);
    player_seek(player, 2.5);
    assert_near(player_orbit(player).yaw, 10, 1e-4);
    player_seek(player, 3);
    assert_near(player_orbit(player).zoom, 1, 0);
}

TEST(live_frames_move_evenly_at_any_rate) {
    Player *player = count_through("");
    TakeError error;
    for (int i = 1; i <= 144; i++) {
        assert_true(player_input(player, "release", &error));
        player_advance(player, 1 / 144.0);
        assert_near(shown(player), i * 120 / 144.0, 0.02);
    }
}

TEST(recording_stops_at_its_limits_and_play_goes_on) {
    Player *player = count_through("");
    TakeError error;
    for (int i = 0; i < 5; i++) {
        assert_true(player_is_recording(player));
        player_advance(player, 1);
        assert_true(player_input(player, "release", &error));
    }
    assert_false(player_is_recording(player));
    assert_int_equal(counter.steps_at_action, 600);
    player_start_over(player);
    player_advance(player, TAKE_MAX_SECONDS);
    assert_true(player_is_recording(player));
    player_advance(player, 1);
    assert_false(player_is_recording(player));
}

TEST(instant_does_not_depend_on_the_way_there) {
    const char *take = "0 pour 10\n0.2 speed 0.3\n0.4 shake\n0.6 speed 1.5";
    uint64_t direct = show_hash(show_begin(take), 0.9);
    Show *show = show_begin(take);
    for (int i = 0; i < 27; i++) {
        player_seek(show->player, i * 1001 / 30000.0);
        player_frame(show->player, (Orbit){40, 10, 2}, (FrameNeeds){.finest = DETAIL_COARSE, .shutter = true},
                     &show->frame);
    }
    assert_true(show_hash(show, 0.9) == direct);
    assert_true(show_hash(show, 1) != direct);
    assert_true(show_hash(show, 0.9) == direct);
}

TEST(printed_time_reads_back_as_the_same_instant) {
    Show *show = show_begin("0 drop");
    for (int i = 1; i < 20; i++) {
        char text[32];
        player_seek(show->player, i * 1001 / 30000.0);
        PlayerState first = player_state(show->player);
        assert_true(snprintf(text, sizeof text, "%.6f", first.t) > 0);
        player_seek(show->player, strtod(text, NULL));
        assert_near(player_state(show->player).t, first.t, 0);
    }
}

TEST(demo_wraps_and_a_take_does_not) {
    Show *show = show_begin(NULL);
    uint64_t hash = show_hash(show, 0.5);
    assert_true(show_hash(show, 8.5) == hash);
    assert_near(player_state(show->player).t, 8.5, 0);
    assert_near(show_read(show_begin("duration 0.1\n0.2 pour 3"), 0.4, "smallBears"), 3, 0);
}

TEST(live_play_replays_to_the_same_hash) {
    static char text[SHOW_ACTIONS * TAKE_LINE_BYTES];
    const char *inputs[] = {"pour 2", "release", "speed 0.25", "speed 1", "shake", "set firmness 0.123456"};
    Show *show = show_begin("0 set wobble 0.9");
    Random random = random_stream(5, 0);
    player_advance(show->player, 0.1);
    show_input(show, "camera 10.00007 3 1.1 0.2");
    player_advance(show->player, 0.1);
    player_start_over(show->player);
    for (int i = 0; i < 100; i++) {
        double x = random_between(&random, 0.4f, 0.6f), y = 1 - x;
        show_input(show, "%s %.9f %.9f", i % 10 ? "move" : "press", x, y);
        if (i % 4 == 3) show_input(show, "%s", inputs[random_below(&random, 6)]);
        player_advance(show->player, i % 7 ? random_between(&random, 0, 0.04f) : 0);
    }
    PlayerState live = player_state(show->player);
    take_write(&show->take, text, sizeof text);
    assert_non_null(strstr(text, "\n0 set wobble 0.9\n0 camera "));
    show = show_begin(text);
    assert_true(show_hash(show, show->take.duration) == live.hash);
}

TEST(override_is_the_same_as_an_opening_line) {
    uint64_t hash = show_hash(show_begin("0 set firmness 0.2\n0 drop"), 0.7);
    Show *show = show_begin("0 drop\n0 set firmness 0.9");
    assert_true(show_hash(show, 0.7) != hash);
    TakeError error;
    assert_true(take_override(&show->take, "firmness=0.2", &error));
    player_rewind(show->player);
    assert_true(show_hash(show, 0.7) == hash);
}

/* Any change to the physics changes this, and with it the film of every take: pin the new value on purpose. */
TEST(state_is_the_same_on_every_machine) {
    const char *take = "seed 7\n0 set firmness 0.3\n0 pour 30\n0.3 poke 0.5 0.55\n0.5 press 0.5 0.6\n0.6 move 0.3 0.5\n"
                       "0.7 release\n1 bite 0.56 0.47\n1 feed 3\n1.2 shake\n1.3 speed 0.5\n1.6 drop";
    assert_int_equal(show_hash(show_begin(take), 2), UINT64_C(0x6afc53555d4d9043));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(action_applies_at_the_first_tick_at_or_after_its_time),
        cmocka_unit_test(slow_motion_stretches_the_steps_and_the_shutter),
        cmocka_unit_test(camera_glides_from_wherever_it_is),
        cmocka_unit_test(live_frames_move_evenly_at_any_rate),
        cmocka_unit_test(recording_stops_at_its_limits_and_play_goes_on),
        cmocka_unit_test(instant_does_not_depend_on_the_way_there),
        cmocka_unit_test(printed_time_reads_back_as_the_same_instant),
        cmocka_unit_test(demo_wraps_and_a_take_does_not),
        cmocka_unit_test(live_play_replays_to_the_same_hash),
        cmocka_unit_test(override_is_the_same_as_an_opening_line),
        cmocka_unit_test(state_is_the_same_on_every_machine),
    };
    return cmocka_run_group_tests(tests, NULL, show_end);
}
