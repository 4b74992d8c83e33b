/* The sumo toy as a host sees it: the running order, the replay, the score, the demo and what is drawn over them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "show.h"
#include "sumo/fight/ring.h"
#include "sumo/fight/tally.h"

#define TICK (1.0 / STEPS_PER_SECOND)

static Show *show;

static void begin(const char *lines) {
    char text[512];
    snprintf(text, sizeof text, "gummy-take 1\ntoy sumo\n%s", lines);
    show = show_begin(text);
}

static double now(void) { return player_state(show->player).t; }
static void run(double seconds) { player_advance(show->player, seconds); }

static Reading reading(const char *name) {
    PlayerState state = player_state(show->player);
    for (int i = 0; i < state.reading_count; i++)
        if (strcmp(state.readings[i].name, name) == 0) return state.readings[i];
    fail_msg("no reading is called %s", name);
    return (Reading){0};
}

static const char *word(const char *name) { return reading(name).word ? reading(name).word : ""; }
static bool in(const char *phase) { return strcmp(word("phase"), phase) == 0; }

static void run_until(const char *phase) {
    for (double end = now() + 200; !in(phase); run(TICK)) assert_true(now() < end);
}

static const Frame *frame_for(FrameNeeds needs) {
    player_frame(show->player, ORBIT_NONE, needs, &show->frame);
    return &show->frame;
}
static const Frame *frame_now(void) { return frame_for((FrameNeeds){0}); }

static Vec3 belly(int wrestler) { return box_centre(instance_bounds(frame_find(frame_now(), "wrestler", wrestler))); }

static Vec3 press_on(int wrestler) {
    Vec3 at = belly(wrestler);
    at = camera_project(&show->frame.camera, at);
    show_input(show, "press %f %f", (double)at.x, (double)at.y);
    return at;
}

static void fling(int wrestler) {
    show_input(show, "tool fling");
    Vec3 at = press_on(wrestler);
    show_input(show, "move %f %f", (double)at.x + (at.x < 0.5f ? -1.5 : 1.5), (double)at.y - 0.6);
    run(0.4);
    show_input(show, "release");
}

static const Stamp *lettering(const Frame *frame, const char *text) {
    for (int i = frame->overlay.stamp_count - 1; i >= 0; i--)
        if (strcmp(frame->overlay.stamps[i].text, text) == 0) return &frame->overlay.stamps[i];
    return NULL;
}

/* The phases up to the winner screen, and each round as winner, move and steps. `meddle` may act at every tick. */
typedef struct {
    char phases[1024], rounds[512];
} Record;

static void add_round(char *rounds, int winner, const char *move, int steps) {
    size_t length = strlen(rounds);
    snprintf(rounds + length, 512 - length, "%d %s %d; ", winner, winner == NOBODY ? "draw" : move, steps);
}

static Record watch_match(void (*meddle)(void)) {
    Record record = {0};
    for (const char *phase = ""; strcmp(phase, "winner") != 0; run(TICK)) {
        assert_true(now() < 300);
        if (strcmp(phase, word("phase")) != 0) {
            size_t length = strlen(record.phases);
            phase = word("phase");
            snprintf(record.phases + length, sizeof record.phases - length, "%s ", phase);
            if (in("fall"))
                add_round(record.rounds, *word("winner") ? strcmp(word("winner"), "claude") != 0 : NOBODY, word("move"),
                          steps_in((float)reading("seconds").value));
        }
        if (meddle) meddle();
    }
    return record;
}

static Record tallied(uint32_t seed) {
    static TallyRun tally;
    void *memory = calloc(1, FIGHT_MEMORY);
    Arena arena = arena_over(memory, FIGHT_MEMORY);
    Record record = {0};
    tally_start(&tally, fight_create(&arena), seed, 1, RING_RADIUS);
    for (bool done = false; !done;) {
        RoundResult last = fight_result(tally.fight);
        int rounds[] = {tally.tally.rounds[0], tally.tally.rounds[1]}, draws = tally.tally.draws, moves[MOVE_COUNT];
        memcpy(moves, tally.tally.moves, sizeof moves);
        done = tally_advance(&tally, 1);
        if (tally.tally.draws > draws) add_round(record.rounds, NOBODY, "", last.steps + 1);
        for (int move = 0; move < MOVE_COUNT; move++)
            if (tally.tally.moves[move] > moves[move])
                add_round(record.rounds, tally.tally.rounds[1] > rounds[1], MOVE_NAMES[move].name, last.steps + 1);
    }
    free(memory);
    return record;
}

static void skip_and_poke(void) {
    int tick = steps_in((float)now());
    if (tick % 50 == 0) show_input(show, "skip");
    if (tick % 200 == 0 && in("bout")) press_on(tick / 200 % WRESTLERS);
}

TEST(rounds_are_the_same_with_the_show_on_and_off_and_in_a_tally) {
    for (uint32_t seed = 1; seed <= 2; seed++) {
        Record expected = tallied(seed);
        const char *ways[] = {"", "0 set show off\n", "0 set calm on\n0 set wobble 1\n"};
        for (int way = 0; way < 3; way++) {
            char lines[128];
            snprintf(lines, sizeof lines, "seed %u\n%s", seed, ways[way]);
            begin(lines);
            assert_string_equal(watch_match(way == 2 ? skip_and_poke : NULL).rounds, expected.rounds);
        }
    }
}

/* The phases that these rounds call for. */
static void assert_in_order(const Record *record, bool showy) {
    char expected[sizeof record->phases];
    int length = snprintf(expected, sizeof expected, "%s", showy ? "title entrance " : "");
    for (const char *round = record->rounds; *round; round = strchr(round, ';') + 2)
        length += snprintf(expected + length, sizeof expected - (size_t)length, "ready bout fall %sresult ",
                           showy && *round != '-' ? "replay " : "");
    snprintf(expected + length, sizeof expected - (size_t)length, "winner ");
    assert_string_equal(record->phases, expected);
}

static void dawdle(void) {
    for (int i = 0; i < 2; i++) run(0);
}

TEST(each_beat_plays_once_and_in_order_however_often_it_is_paused) {
    begin("");
    Record record = watch_match(dawdle);
    assert_in_order(&record, true);
    assert_int_equal(show->cue_totals[CUE_HISS], WRESTLERS);
    assert_int_equal(show->cue_totals[CUE_RHYTHM], WRESTLERS);
    begin("0 set show off\n");
    record = watch_match(NULL);
    assert_in_order(&record, false);
    assert_int_equal(show->cue_totals[CUE_SLOW], 0);
}

TEST(a_match_sounds_every_effect) {
    static const CueKind HEARD[] = {CUE_DRUM,  CUE_WHOOSH, CUE_RHYTHM, CUE_HISS, CUE_STOMP,    CUE_BLOOMP,
                                    CUE_SMACK, CUE_SCRAPE, CUE_SLOW,   CUE_FLOP, CUE_CROWD,    CUE_GASP,
                                    CUE_ROAR,  CUE_ROLL,   CUE_BOING,  CUE_BLUP, CUE_CLAPPERS, CUE_SQUASH};
    begin("");
    run_until("winner");
    run(2);
    press_on(0);
    fling(1);
    for (size_t i = 0; i < sizeof HEARD / sizeof *HEARD; i++)
        if (!show->cue_totals[HEARD[i]]) fail_msg("cue %d was never heard", HEARD[i]);
}

TEST(skip_ends_one_beat_and_never_a_round) {
    const char *from[] = {"title", "entrance", "ready", "bout", "replay", "result", "fall", "winner"};
    const char *to[] = {"entrance", "ready", "ready", "bout", "result", "ready", "result", "winner"};
    begin("");
    for (int i = 0; i < 8; i++) {
        run_until(from[i]);
        show_input(show, "skip");
        run(0.25);
        assert_string_equal(word("phase"), to[i]);
    }
}

/* The last ticks of a beat are under the wipe, whose end would move on a second time. */
TEST(skip_under_a_wipe_moves_on_once) {
    begin("");
    run(1.4);
    show_input(show, "skip");
    run(1);
    assert_string_equal(word("phase"), "entrance");
}

TEST(the_clash_freezes_and_the_fall_slows_to_a_fifth) {
    int frozen = 0, slow = 0;
    begin("");
    for (run_until("bout"); !in("replay"); run(TICK)) {
        frozen += reading("pace").value == 0;
        slow += fabs(reading("pace").value - 0.2) < 0.02;
    }
    assert_near(frozen * TICK, 0.08, 0.01);
    assert_near(slow * TICK, 1, 0.15);
}

static float distance_to_segment(Vec3 point, Vec3 from, Vec3 to) {
    Vec3 way = vec3_sub(to, from);
    float t = saturate_f(vec3_dot(vec3_sub(point, from), way) / max_f(vec3_dot(way, way), 1e-12f));
    return vec3_distance(point, vec3_mad(from, way, t));
}

/* A round that the user decided could not be simulated again from its seed. */
TEST(the_replay_shows_the_recorded_poses) {
    enum { MOST = 1024 };
    static Vec3 path[MOST];
    int count = 0, along = 0;
    begin("");
    run_until("bout");
    run(0.6);
    fling(0);
    for (; !in("replay") && count < MOST; run(2 * TICK)) path[count++] = vec3_of(frame_now()->stand_ins[0].balls[0]);
    assert_true(in("replay"));
    double energy = reading("kineticEnergy").value, start = now();
    run(TICK);
    for (; in("replay"); run(0.1)) {
        Vec3 ball = vec3_of(frame_now()->stand_ins[0].balls[0]);
        int at = along;
        while (at < count - 1 && distance_to_segment(ball, path[at], path[at + 1]) > 0.01f) at++;
        assert_true(at < count - 1 || along == 0); /* it starts before the path does */
        along = at < count - 1 ? at : 0;
        assert_true(reading("kineticEnergy").value == energy);
        assert_true(reading("pace").value < 1);
    }
    assert_true(along > count * 3 / 4);
    assert_between(now() - start, 2.5, 6);
}

TEST(a_press_in_the_replay_ends_it_and_takes_hold) {
    begin("0 tool fling\n");
    run_until("replay");
    run(0.5);
    assert_true(player_touches(show->player, -5, -5));
    press_on(0);
    assert_string_equal(word("phase"), "result");
    assert_true(reading("held").value);
}

TEST(a_hand_that_never_lets_go_does_not_stop_the_show) {
    begin("0 tool fling\n");
    run_until("result");
    run(0.5);
    press_on(strcmp(word("winner"), "claude") != 0);
    assert_true(reading("held").value);
    run(7);
    assert_int_equal(reading("round").value, 2);
    assert_false(reading("held").value);
}

TEST(assisted_rounds_are_marked_and_not_counted) {
    begin("0 set show off\n");
    run_until("bout");
    fling(0);
    run_until("winner");
    assert_int_equal(word("history")[0], 'G');
    assert_int_equal(reading("score").value + reading("score").second, 0);
    show_input(show, "rematch");
    assert_int_equal(reading("seed").value, 2);
    run_until("winner");
    assert_int_equal(strcmp(word("winner"), "claude") ? reading("score").second : reading("score").value, 1);
    for (int match = 0; match < 4; match++) run_until("ready"), run_until("winner");
    assert_int_equal(strspn(word("history"), "cgd"), 10);
    assert_int_equal(reading("score").value + reading("score").second, 5);
    show_input(show, "clear");
    assert_string_equal(word("history"), "");
}

/* Held in the air, it can neither lose nor win. */
TEST(a_draw_is_announced_and_fought_again) {
    begin("0 tool fling\n");
    run_until("bout");
    Vec3 at = press_on(0);
    show_input(show, "move %f %f", (double)at.x, (double)at.y - 0.55);
    run_until("result");
    show_input(show, "release");
    run(1);
    assert_non_null(lettering(frame_now(), "DRAW!"));
    assert_string_equal(word("history"), "D");
    assert_int_equal(reading("draws").value, 0);
    run_until("ready");
    assert_int_equal(reading("round").value, 1);
}

TEST(reduced_motion_keeps_the_camera_still_in_a_clash) {
    for (int calm = 0; calm < 2; calm++) {
        begin(calm ? "0 set show off\n0 set calm on\n" : "0 set show off\n");
        while (reading("pace").value > 0) run(TICK);
        float heights[3];
        for (int i = 0; i < 3; i++, run(4 * TICK)) heights[i] = frame_now()->camera.target.y;
        assert_int_equal(fabsf(heights[0] - 2 * heights[1] + heights[2]) < 0.002f, calm);
    }
}

TEST(the_winner_screen_waits_unless_rematches_are_automatic) {
    begin("0 set show off\n0 set auto off\n");
    run_until("winner");
    run(12);
    assert_true(in("winner"));
    show_input(show, "set auto on");
    run(0.5);
    assert_true(in("ready"));
}

TEST(any_seed_can_be_watched_and_recorded) {
    char text[256];
    begin("");
    show_input(show, "watch 4294967295");
    assert_true(reading("seed").value == 4294967295.0);
    take_write(&show->take, text, sizeof text);
    assert_non_null(strstr(text, "0 watch 4294967295\n"));
    TakeError error;
    assert_false(player_input(show->player, "watch 4294967296", &error));
    assert_false(player_input(show->player, "watch 1.5", &error));
}

/* No phase outlasts a round that is drawn, and what was played replays to the same state. */
TEST(random_play_never_sticks) {
    static const char *const INPUTS[] = {"skip",         "release",         "tool poke",    "tool shove",
                                         "tool fling",   "set show on",     "set show off", "set ring 1",
                                         "set ring 1.8", "set director off"};
    Random random = random_stream(9, 0);
    double since = 0;
    begin("");
    for (const char *phase = ""; now() < 150; run(random_between(&random, 0, 1.2f))) {
        int choice = random_below(&random, 20);
        if (strcmp(phase, word("phase")) != 0) phase = word("phase"), since = now();
        if (in("ready") && reading("held").value) since = now(); /* the charge waits for both */
        if (now() - since > DRAW_SECONDS + 5) fail_msg("%s has stuck by %.1f s", phase, now());
        assert_between(reading("kineticEnergy").value, 0, 100);
        assert_between(reading("wins").value + reading("wins").second, 0, MOST_ROUNDS);
        if (choice < 10) show_input(show, "%s", INPUTS[choice]);
        if (choice == 10) fling(random_below(&random, WRESTLERS));
        if (choice == 11) press_on(random_below(&random, WRESTLERS));
    }
    assert_true(reading("seed").value > 1);
    PlayerState live = player_state(show->player);
    player_rewind(show->player);
    assert_true(show_hash(show, live.t) == live.hash);
}

TEST(pools_and_lettering_stay_within_the_overlay) {
    int most = 0;
    begin("0 set xray on\n0 set auto off\n");
    for (double end = 300; now() < end; run(0.7)) {
        if (in("winner") && end == 300) end = now() + 8;
        const Overlay *overlay = &frame_now()->overlay;
        int sprites = overlay->sprite_count;
        assert_between(sprites, 1, MAX_SPRITES - 1);
        assert_between(overlay->stamp_count, 0, MAX_STAMPS - 1);
        if (sprites <= most) continue;
        most = sprites;
        assert_true(frame_for((FrameNeeds){.spared = 1})->overlay.sprite_count < sprites * 3 / 4);
    }
    assert_true(most > 1000);
}

TEST(the_hud_keeps_to_the_top_of_any_picture) {
    const int sizes[][2] = {{390, 844}, {1080, 1080}, {1920, 1080}};
    begin("seed 4294967295\n0 set show off\n0 set cinema on\n");
    run_until("bout");
    for (int i = 0; i < 3; i++) {
        FrameNeeds needs = needs_for_picture((FrameNeeds){.covered = 0.05f}, sizes[i][0], sizes[i][1]);
        const Frame *frame = frame_for(needs);
        assert_non_null(lettering(frame, "SEED 4294967295"));
        for (const Stamp *stamp = frame->overlay.stamps; stamp < frame->overlay.stamps + frame->overlay.stamp_count;
             stamp++) {
            if (stamp->width > 1) continue; /* the shade behind it */
            float left = stamp->x - stamp->align * stamp->width;
            assert_between(left, -needs.beside, 1 + needs.beside - stamp->width);
            assert_between(stamp->y - stamp->height / 2 + needs.above, needs.covered, needs.covered + 0.16f);
        }
    }
}

static double first_cue(CueKind kind) {
    for (int i = 0; i < show->cue_count; i++)
        if (show->cues[i].kind == kind) return show->cues[i].time;
    return -1;
}

TEST(the_demo_keeps_its_timeline) {
    begin("");
    take_demo(&show->take, show->take.toy);
    player_rewind(show->player);
    Camera opening = frame_now()->camera;
    uint64_t start = player_state(show->player).hash;
    assert_true(show_read(show, 0.85, "pace") == 0);
    assert_between(first_cue(CUE_BLOOMP), 0.7, 0.8);
    player_seek(show->player, 1.7);
    assert_true(in("bout"));
    assert_between(show_read(show, 2.5, "pace"), 0.1, 0.6);
    player_seek(show->player, 3.3);
    assert_true(in("fall"));
    int loser = strcmp(word("winner"), "claude") == 0;
    assert_int_equal(frame_now()->overlay.stamp_count, 0);
    assert_true(show->frame.overlay.grain == 0 && show->frame.overlay.smear_count == 0);
    assert_true(show->frame.camera.azimuth == opening.azimuth && show->frame.camera.distance == opening.distance);
    player_seek(show->player, 3.6);
    Vec3 fallen = belly(loser), seen = camera_project(&opening, fallen);
    assert_true(fallen.y < -RING_HEIGHT / 3);
    assert_between(seen.x, 0.08, 0.92);
    assert_between(seen.y, 0.5, 0.92);
    assert_true(show_hash(show, 3.99) == start);
    assert_true(show_hash(show, 4) == start);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounds_are_the_same_with_the_show_on_and_off_and_in_a_tally),
        cmocka_unit_test(each_beat_plays_once_and_in_order_however_often_it_is_paused),
        cmocka_unit_test(a_match_sounds_every_effect),
        cmocka_unit_test(skip_ends_one_beat_and_never_a_round),
        cmocka_unit_test(skip_under_a_wipe_moves_on_once),
        cmocka_unit_test(the_clash_freezes_and_the_fall_slows_to_a_fifth),
        cmocka_unit_test(the_replay_shows_the_recorded_poses),
        cmocka_unit_test(a_press_in_the_replay_ends_it_and_takes_hold),
        cmocka_unit_test(a_hand_that_never_lets_go_does_not_stop_the_show),
        cmocka_unit_test(assisted_rounds_are_marked_and_not_counted),
        cmocka_unit_test(a_draw_is_announced_and_fought_again),
        cmocka_unit_test(reduced_motion_keeps_the_camera_still_in_a_clash),
        cmocka_unit_test(the_winner_screen_waits_unless_rematches_are_automatic),
        cmocka_unit_test(any_seed_can_be_watched_and_recorded),
        cmocka_unit_test(random_play_never_sticks),
        cmocka_unit_test(pools_and_lettering_stay_within_the_overlay),
        cmocka_unit_test(the_hud_keeps_to_the_top_of_any_picture),
        cmocka_unit_test(the_demo_keeps_its_timeline),
    };
    return cmocka_run_group_tests(tests, NULL, show_end);
}
