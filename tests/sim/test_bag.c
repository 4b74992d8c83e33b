/* The bag toy, played through takes. */
#include <stdio.h>
#include <stdlib.h>

#include "bag/bag.h"
#include "bag/look.h"
#include "check.h"
#include "random.h"
#include "show.h"
#include "skins.h"

#define BAG "gummy-take 1\ntoy bag\n"
#define QUIET BAG "0 set hops off\n"

enum { RANDOM_SEEDS = 1, RANDOM_INPUTS = 50 };

/* The deepest that two drawn bears are in each other, and the widest gap under any one. */
typedef struct {
    float sunk, floating;
} Rest;

static const Frame *frame_at(Show *show, double time) {
    player_seek(show->player, time);
    player_frame(show->player, ORBIT_NONE, (FrameNeeds){.finest = DETAIL_MEDIUM}, &show->frame);
    return &show->frame;
}

static const Mesh *bear(const Frame *frame, int nth) {
    return frame_find(frame, "bear", nth)->model->level[DETAIL_MEDIUM];
}
static Vec3 place_at(Show *show, double time, int nth) {
    return box_centre(mesh_bounds(bear(frame_at(show, time), nth)));
}

static Rest survey_rest(const Frame *frame) {
    Rest rest = {0};
    for (int a = 0, count = frame_count(frame, "bear"); a < count; a++) {
        float gap = mesh_bounds(bear(frame, a)).low.y;
        assert_between(gap, 0, 1);
        for (int b = 0; b < count; b++)
            if (b != a) gap = min_f(gap, skin_gap(bear(frame, a), bear(frame, b), 0.03f));
        rest = (Rest){max_f(rest.sunk, -gap), max_f(rest.floating, gap)};
    }
    return rest;
}

/* Presses the first bear's belly, and returns where that is in the picture. */
static Vec3 grab(Show *show, double time) {
    Vec3 belly = place_at(show, time, 0), at = camera_project(&show->frame.camera, belly);
    assert_true(player_touches(show->player, at.x, at.y));
    show_input(show, "press %f %f", at.x, at.y);
    return at;
}

/* A move at each frame of a 60 Hz display; the velocity is in pictures a second. */
static Vec3 drag(Show *show, Vec3 at, Vec3 velocity, int frames) {
    for (int i = 0; i < frames; i++) {
        player_advance(show->player, 1.0 / 60);
        at = vec3_mad(at, velocity, 1.0f / 60);
        show_input(show, "move %f %f", at.x, at.y);
    }
    return at;
}

static double now(const Show *show) { return player_state(show->player).t; }

TEST(four_bears_open_and_a_pour_stops_at_48) {
    Show *show = show_begin(
        QUIET "0.1 pour 3\n0.6 set bears 46\n0.6 pour 100\n1 pour 1\n1.1 set bears 9\n1.1 pour 1\n1.2 reset");
    assert_near(show_read(show, 0, "bears"), 4, 0);
    assert_false(player_touches(show->player, 0.5f, 0.95f));
    assert_near(show_read(show, 0.55, "bears"), 7, 0);
    assert_near(show_read(show, 1.05, "bears"), 48, 0);
    assert_int_equal(show->cue_totals[CUE_POUR], 5);
    assert_int_equal(show_toasts(show, "The bag is empty."), 2);
    assert_near(show_read(show, 1.15, "bears"), 10, 0);
    assert_near(show_read(show, 1.25, "bears"), 9, 0);
}

TEST(settled_crowd_keeps_its_volume_rests_on_something_and_never_moves) {
    Show *show = show_begin(QUIET "0 set bears 24");
    float volume = mesh_volume(bear(frame_at(show, 0), 0));
    const Frame *frame = frame_at(show, 6);
    for (int i = 0; i < 24; i++) assert_near(mesh_volume(bear(frame, i)) / volume, 1, 0.03);
    Rest rest = survey_rest(frame);
    assert_between(rest.sunk, 0, 0.008);
    assert_between(rest.floating, 0, 0.003);
    uint64_t hash = show_hash(show, 6);
    Vec3 place = place_at(show, 6, 23);
    assert_true(show_read(show, 6, "asleep"));
    assert_true(show_hash(show, 30) == hash);
    assert_near(vec3_distance(place_at(show, 30.004, 23), place), 0, 0);
}

TEST(forty_eight_bears_stay_separate_bears) {
    Show *show = show_begin(QUIET "0 pour 44");
    Vec3 rest = skin_extents(bear(frame_at(show, 0), 0));
    const Frame *frame = frame_at(show, 12);
    assert_between(survey_rest(frame).sunk, 0, 0.01);
    for (int i = 0; i < 48; i++) {
        Vec3 extents = skin_extents(bear(frame, i));
        for (int axis = 0; axis < 3; axis++) assert_near(vec3_axis(extents, axis) / vec3_axis(rest, axis), 1, 0.1);
    }
    assert_true(show_read(show, 12, "asleep"));
}

TEST(pulled_bear_stretches_before_it_peels_off) {
    Show *show = show_begin(QUIET "0 set bears 1");
    float rest = skin_extents(bear(frame_at(show, 0), 0)).x;
    Vec3 head = camera_project(&frame_at(show, 1.5)->camera, vec3_add(place_at(show, 1.5, 0), vec3(0, 0.16f, 0.05f)));
    show_input(show, "press %f %f", head.x, head.y);
    head = drag(show, head, vec3(0, -0.4f, 0), 24);
    assert_between(skin_extents(bear(frame_at(show, now(show)), 0)).x / rest, 1.2, 1.7);
    assert_between(mesh_bounds(bear(&show->frame, 0)).low.y, 0, 0.02);
    drag(show, head, vec3(0, -0.2f, 0), 40);
    assert_between(mesh_bounds(bear(frame_at(show, now(show)), 0)).low.y, 0.2, 1);
    assert_int_equal(show->cue_totals[CUE_BLUP], 1);
}

TEST(dragging_never_launches_a_bear) {
    Show *show = show_begin(QUIET "0 set bears 1");
    Vec3 at = drag(show, grab(show, 1.5), vec3(0, -3, 0), 6);
    drag(show, drag(show, at, vec3(-4, 0, 0), 5), vec3_all(0), 7);
    Vec3 held = place_at(show, now(show), 0);
    show_input(show, "release");
    Vec3 landed = place_at(show, now(show) + 0.3, 0);
    assert_between(hypotf(landed.x - held.x, landed.z - held.z), 0, 0.08);
    assert_int_equal(show->cue_totals[CUE_WHOOSH], 0);
}

TEST(flick_throws_at_the_speed_of_the_hand) {
    for (int speed = 1; speed <= 2; speed++) {
        Show *show = show_begin(QUIET "0 set bears 1");
        Vec3 at = drag(show, grab(show, 1.5), vec3(-0.5f, -0.6f, 0), 30);
        Camera view = show->frame.camera;
        float width = 2 * view.spread * at.z;
        drag(show, at, vec3((float)speed, 0, 0), 8);
        show_input(show, "release");
        assert_near(show_read(show, now(show), "topSpeed") / ((float)speed * width), 1, 0.03);
        float from = place_at(show, now(show), 0).x;
        assert_near((place_at(show, now(show) + 0.2, 0).x - from) / (0.2 * speed * width), 1, 0.25);
    }
}

static float highest_foot(Show *show, double from, double to) {
    float highest = 0;
    for (int i = 0; from + i / 20.0 < to; i++)
        highest = max_f(highest, mesh_bounds(bear(frame_at(show, from + i / 20.0), 0)).low.y);
    return highest;
}

TEST(idle_bear_hops_unless_hops_are_off) {
    Show *show = show_begin(BAG "0 set bears 1");
    assert_between(highest_foot(show, 2, 7), 0.04, 0.3);
    assert_between(show_read(show, 20, "hops"), 3, 8);
    assert_int_equal(show->cue_totals[CUE_BOING], (int)show_read(show, 20, "hops"));
    assert_between(highest_foot(show_begin(QUIET "0 set bears 1"), 2, 7), 0, 0.001);
}

/* Over a quarter of a second, from about half a second after the landing. */
static double ringing(const char *take) {
    Show *show = show_begin(take);
    double energy = 0;
    for (int frame = 48; frame < 63; frame++) energy += show_read(show, frame / 60.0, "kineticEnergy");
    return energy;
}

TEST(wobble_sets_how_long_a_landing_rings) {
    double usual = ringing(QUIET);
    assert_between(ringing(QUIET "0 set wobble 0") / usual, 0, 0.2);
    assert_between(ringing(QUIET "0 set wobble 1") / usual, 5, 1e4);
}

TEST(still_shows_the_rest_surface_and_a_fade_returns_to_it) {
    Show *show = show_begin(BAG "0 set still on");
    Vec3 opening = place_at(show, 0, 2);
    assert_near(vec3_distance(place_at(show, 3, 2), opening), 0, 0);
    show = show_begin(BAG "0 pour 4\n2 fade 1");
    assert_between(frame_at(show, 2.55)->instances[0].pose.linear.x.x, 0, 0.1);
    assert_near(vec3_distance(place_at(show, 3, 2), opening), 0, 0);
    assert_near(show->frame.instances[0].pose.linear.x.x, 1, 0);
    assert_int_equal(frame_count(&show->frame, "bear"), 4);
}

TEST(demo_pulls_flicks_and_settles) {
    Show *show = show_begin(BAG_TOY.demo);
    assert_true(show_read(show, 1.2, "held"));
    Vec3 before = place_at(show, 1.7, 2);
    assert_between(show_read(show, 1.75, "topSpeed"), 2.5, 5);
    assert_between(vec3_distance(place_at(show, 3.99, 2), before), 0.15, 1);
    assert_between(show_read(show, 3.99, "topSpeed"), 0, 0.005);
    for (CueKind *kind = (CueKind[]){CUE_POKE, CUE_WOBBLE, CUE_SQUASH, CUE_WHOOSH, CUE_SOFT_HIT, CUE_TOAST};
         *kind != CUE_TOAST; kind++)
        assert_between(show->cue_totals[*kind], 1, 60);
}

/* It changes whenever the motion does, which a release must then say. */
TEST(state_hash_is_pinned_on_every_instruction_set) {
    for (Isa isa = ISA_BASELINE; isa <= isa_best(); isa++) {
        Show *show =
            show_begin_on(isa, BAG "0 pour 8\n1.5 press 0.3 0.5\n1.6 move 0.5 0.2\n1.9 move 0.6 0.2\n1.95 release");
        assert_int_equal(show_hash(show, 3), UINT64_C(0x185ded836c567f69));
    }
}

static void random_input(Show *show, Random *random) {
    static const char *const PLAIN[] = {"release",      "release",          "pour 6",         "stream on",
                                        "stream off",   "set firmness 0",   "set firmness 1", "set wobble 0",
                                        "set wobble 1", "speed 0.5",        "speed 1.5",      "camera 70 20 0.8 0.2",
                                        "set hops on",  "set colours grape"};
    float x = random_between(random, 0.1f, 0.9f);
    float y = random_between(random, 0.2f, 1);
    int choice = random_below(random, 8);
    if (choice < 2) show_input(show, "%s", PLAIN[random_below(random, sizeof PLAIN / sizeof *PLAIN)]);
    if (choice >= 2) show_input(show, "%s %f %f", choice < 4 ? "press" : "move", x, choice == 7 ? 8 * y - 4 : y);
}

static void assert_sound(const Frame *frame, float volume, float tolerance) {
    for (int i = 0; i < frame_count(frame, "bear"); i++) {
        Box box = mesh_bounds(bear(frame, i));
        assert_between(hypotf(box_centre(box).x, box_centre(box).z), 0, TABLE_RIM_RADIUS + 0.1);
        assert_between(box.low.y, 0, 4);
        assert_near(mesh_volume(bear(frame, i)) / volume, 1, tolerance);
    }
}

/* GUMMY_SEEDS=N runs more of them. */
TEST(random_play_breaks_nothing_and_replays_to_the_same_hash) {
    const char *more = getenv("GUMMY_SEEDS");
    for (long seed = 1; seed <= (more ? strtol(more, NULL, 10) : RANDOM_SEEDS); seed++) {
        Show *show = show_begin(BAG "0 set bears 10\n0 set cap 16");
        float volume = mesh_volume(bear(frame_at(show, 0), 0));
        Random random = random_stream((uint64_t)seed, 0);
        for (int i = 0; i < RANDOM_INPUTS; i++) {
            random_input(show, &random);
            player_advance(show->player, random_between(&random, 0, 0.2f));
            assert_sound(frame_at(show, now(show)), volume, 0.35f);
        }
        for (const char *const *line = (const char *[]){"release", "stream off", "set hops off", "speed 1", NULL};
             *line; line++)
            show_input(show, "%s", *line);
        double end = now(show) + 4;
        assert_sound(frame_at(show, end), volume, 0.07f);
        assert_between(survey_rest(&show->frame).sunk, 0, 0.015);
        uint64_t hash = show_hash(show, end);
        player_rewind(show->player);
        assert_true(show_hash(show, end) == hash);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_bears_open_and_a_pour_stops_at_48),
        cmocka_unit_test(settled_crowd_keeps_its_volume_rests_on_something_and_never_moves),
        cmocka_unit_test(forty_eight_bears_stay_separate_bears),
        cmocka_unit_test(pulled_bear_stretches_before_it_peels_off),
        cmocka_unit_test(dragging_never_launches_a_bear),
        cmocka_unit_test(flick_throws_at_the_speed_of_the_hand),
        cmocka_unit_test(idle_bear_hops_unless_hops_are_off),
        cmocka_unit_test(wobble_sets_how_long_a_landing_rings),
        cmocka_unit_test(still_shows_the_rest_surface_and_a_fade_returns_to_it),
        cmocka_unit_test(demo_pulls_flicks_and_settles),
        cmocka_unit_test(state_hash_is_pinned_on_every_instruction_set),
        cmocka_unit_test(random_play_breaks_nothing_and_replays_to_the_same_hash),
    };
    return cmocka_run_group_tests(tests, NULL, show_end);
}
