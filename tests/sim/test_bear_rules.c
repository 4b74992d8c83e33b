/* The bear toy's rules, through takes and live input alone. */

#include "bear/stage.h"
#include "check.h"
#include "show.h"

static double now(const Show *show) { return player_state(show->player).t; }
static double read_after(Show *show, double seconds, const char *name) {
    return show_read(show, now(show) + seconds, name);
}
static const Frame *frame_after(Show *show, double seconds) { return show_frame(show, now(show) + seconds); }
static Vec3 small_centre(const Frame *frame, int nth) {
    return box_centre(instance_bounds(frame_find(frame, "small", nth)));
}

/* Gives an action at the point of the picture where `place` is seen. */
static void input_at(Show *show, const char *action, Vec3 place) {
    Vec3 seen = camera_project(&frame_after(show, 0)->camera, place);
    show_input(show, "%s %f %f", action, seen.x, seen.y);
}

/* At 60 moves a second. */
static void drag(Show *show, Vec3 from, Vec3 to, int moves) {
    for (int i = 1; i <= moves; i++) {
        input_at(show, "move", vec3_lerp(from, to, (float)i / (float)moves));
        player_advance(show->player, 1 / 60.0);
    }
}

static const char ONE_BEAR_AT_THE_SIDE[] = "0 pour 1 0.2 0.7";
static const Vec3 BELLY = {0, 0.33f, 0.2f};

TEST(stream_pours_forty_a_second_until_the_jar_is_dry_and_it_refills) {
    Show *show = show_begin("0 set cap 20\n0 stream on");
    player_seek(show->player, 1);
    assert_int_equal(show->cue_totals[CUE_POUR], 40);
    assert_between(show_read(show, 6.4, "jar"), 0, 0.01);
    assert_between(show_read(show, 8, "jar"), 0.03, 0.2);
    assert_int_equal(show->cue_totals[CUE_POUR], JAR_BEARS);
    assert_int_equal(show->cue_totals[CUE_SPOUT], 1);
    assert_int_equal(frame_count(show_frame(show, 8), "small"), 20);
    for (int i = 0; i < 20; i++) assert_in_range(frame_find(&show->frame, "small", i)->number, 200, JAR_BEARS);
}

TEST(pours_from_two_spots_each_fall_there) {
    const Frame *frame = show_frame(show_begin("0 pour 5 0.25 0.4\n0 pour 5 0.75 0.3"), 0.01);
    for (int i = 0; i < 2; i++) {
        Vec3 seen = camera_project(&frame->camera, small_centre(frame, i));
        assert_near(seen.x, i ? 0.75 : 0.25, 0.03);
        assert_near(seen.y, i ? 0.3 : 0.4, 0.03);
    }
}

TEST(small_bear_squashes_on_landing_and_springs_back) {
    Show *show = show_begin("0 pour 1 0.15 0.2");
    while (!show->cue_totals[CUE_HARD_HIT]) frame_after(show, 1 / 120.0);
    Mat3 landing = mat3_transpose(frame_find(frame_after(show, 0.025), "small", 0)->pose.linear);
    Mat3 resting = mat3_transpose(frame_find(frame_after(show, 2), "small", 0)->pose.linear);
    assert_between(vec3_length(landing.y) / vec3_length(resting.y), 0.6, 0.8);
    assert_near(mat3_determinant(landing) / mat3_determinant(resting), 1, 1e-3);
    assert_near(vec3_length(resting.y) / vec3_length(resting.x), 1, 1e-4);
}

TEST(hit_from_a_small_bear_moves_the_big_one) {
    assert_true(show_read(show_begin(""), 1, "asleep"));
    Show *show = show_begin("1 pour 1");
    const Instance *big = frame_find(show_frame(show, 1), "big", 0);
    static Vec3 before[16384];
    const Mesh *mesh = big->model->level[DETAIL_COARSE];
    for (int i = 0; i < mesh->vertex_count; i++) before[i] = mesh->vertices[i].position;
    while (!show->cue_totals[CUE_SOFT_HIT]) frame_after(show, 1 / 120.0);
    mesh = frame_find(frame_after(show, 0.02), "big", 0)->model->level[DETAIL_COARSE];
    float dent = 0;
    for (int i = 0; i < mesh->vertex_count; i++)
        dent = max_f(dent, vec3_distance(mesh->vertices[i].position, before[i]));
    assert_between(dent, 0.01, 0.08);
}

TEST(tap_pokes_and_double_tap_drops) {
    Show *show = show_begin("0.1 press 0.5 0.6\n0.2 release\n1 press 0.5 0.6\n1.6 release\n"
                            "2 press 0.5 0.6\n2.1 release\n2.2 press 0.5 0.6\n2.3 release");
    player_seek(show->player, 1.9);
    assert_int_equal(show->cue_totals[CUE_POKE], 1);
    assert_between(instance_bounds(frame_find(show_frame(show, 2.62), "big", 0)).low.y, 0.1, 0.3);
}

TEST(hand_pulls_the_big_bear_and_lets_go) {
    Show *show = show_begin("");
    const Vec3 ear = {0.165f, 0.92f, 0}, aside = {0.55f, 0.95f, 0};
    input_at(show, "press", ear);
    drag(show, ear, aside, 30);
    assert_between(instance_bounds(frame_find(frame_after(show, 0.2), "big", 0)).high.x, 0.45, 0.7);
    show_input(show, "release");
    assert_between(instance_bounds(frame_find(frame_after(show, 3), "big", 0)).high.x, 0.25, 0.35);
}

TEST(small_bear_is_carried_and_thrown_at_the_speed_of_the_hand) {
    Show *show = show_begin(ONE_BEAR_AT_THE_SIDE);
    Vec3 start = small_centre(show_frame(show, 2), 0), raised = {-0.7f, 0.7f, 0.25f}, end = {-0.7f, 1.1f, 0.25f};
    input_at(show, "press", start);
    drag(show, start, raised, 20);
    assert_between(vec3_distance(small_centre(frame_after(show, 0.5), 0), raised), 0, 0.1);
    drag(show, raised, end, 12);
    show_input(show, "release");
    float released = small_centre(frame_after(show, 0), 0).y;
    /* Two units a second, against a gravity of 8, rises a quarter of a unit in a quarter of a second. */
    assert_near(small_centre(frame_after(show, 0.25), 0).y - released, 0.25, 0.07);
    assert_near(read_after(show, 1, "fed"), 0, 0);
}

TEST(bear_put_on_the_belly_by_hand_is_eaten) {
    Show *show = show_begin(ONE_BEAR_AT_THE_SIDE);
    Vec3 start = small_centre(show_frame(show, 2), 0);
    input_at(show, "press", start);
    drag(show, start, BELLY, 30);
    assert_near(read_after(show, 0.2, "fed"), 0, 0);
    show_input(show, "release");
    assert_near(read_after(show, 0.5, "fed"), 1, 0);
    assert_int_equal(frame_after(show, 0)->blob_count, 1);
    assert_near(read_after(show, 2, "scale"), 1.02, 0.002);
    assert_int_equal(frame_after(show, 0)->blob_count + frame_count(&show->frame, "small"), 0);
}

TEST(fed_bear_grows_to_twice_its_height_and_stays_in_frame) {
    Show *show = show_begin("0 pour 60\n1.5 feed 55");
    assert_near(show_read(show, 1.5, "fed"), 0, 0);
    for (int i = 0; i < 24; i++) {
        const Frame *frame = frame_after(show, 0.25);
        float top = instance_bounds(frame_find(frame, "big", 0)).high.y;
        assert_between(camera_project(&frame->camera, vec3(0, top, 0)).y, 0.02, 0.4);
        assert_between(read_after(show, 0, "minDet"), 0.1, 1.1);
    }
    assert_near(read_after(show, 0, "fed"), 55, 0);
    assert_near(read_after(show, 0, "scale"), 2, 0.001);
    assert_int_equal(show_toasts(show, "Giant bear."), 1);
    assert_int_equal(show->cue_totals[CUE_TOAST], 3);
}

TEST(small_bear_loses_its_head) {
    Show *show = show_begin(ONE_BEAR_AT_THE_SIDE);
    Vec3 centre = small_centre(show_frame(show, 2), 0);
    float whole = mesh_volume(frame_find(&show->frame, "small", 0)->model->level[DETAIL_MEDIUM]);
    show_input(show, "tool bite");
    input_at(show, "press", centre);
    const Frame *frame = frame_after(show, 1);
    float rest = mesh_volume(frame_find(frame, "small", 0)->model->level[DETAIL_MEDIUM]);
    assert_between(rest / whole, 0.55, 0.75);
    assert_near(rest + mesh_volume(frame_find(frame, "piece", 0)->model->level[DETAIL_MEDIUM]), whole, 0.03 * whole);
    assert_near(read_after(show, 0, "bites"), 0, 0);
    assert_near(read_after(show, 0, "pieces"), 1, 0);
}

TEST(thirteenth_bite_is_declined) {
    Show *show = show_begin("");
    for (int i = 0; i < 14; i++) {
        const Mesh *mesh = frame_find(frame_after(show, 0.1), "big", 0)->model->level[DETAIL_COARSE];
        int highest = 0;
        for (int k = 0; k < mesh->vertex_count; k++)
            if (mesh->vertices[k].position.y > mesh->vertices[highest].position.y) highest = k;
        input_at(show, "bite", vec3_sub(mesh->vertices[highest].position, vec3(0, 0.01f, 0)));
    }
    assert_near(read_after(show, 0, "bites"), 12, 0);
    assert_int_equal(show_toasts(show, "That's enough bear."), 1);
}

TEST(empty_sweeps_every_bear_out_of_the_picture) {
    Show *show = show_begin("0 pour 100\n2.5 empty");
    const Frame *frame = show_frame(show, 4.1);
    int in_sight = 0;
    for (int i = 0; i < frame_count(frame, "small"); i++)
        in_sight += camera_project(&frame->camera, small_centre(frame, i)).x < 1;
    assert_in_range(in_sight, 0, 2);
    assert_int_equal(frame_count(show_frame(show, 4.5), "small"), 0);
}

TEST(reset_is_a_fresh_start) {
    uint64_t fresh = show_hash(show_begin("0 set firmness 0.2\n0 reset\n0 pour 5"), 0.5);
    const char *take = "0 set firmness 0.2\n0 pour 20\n0.5 feed 3\n0.6 drop\n0.7 bite 0.5 0.3\n0.8 empty\n0.9 fade 1\n"
                       "0.9 press 0.5 0.5\n1 reset\n1 pour 5";
    assert_true(show_hash(show_begin(take), 1.5) == fresh);
}

static float red_band_green(Show *show, double time) {
    const Frame *frame = show_frame(show, time);
    return frame->materials[frame_find(frame, "big", 0)->material].candy.bands[0].absorption.y;
}

TEST(opening_colours_apply_at_once_and_later_ones_fade) {
    Show *show = show_begin("");
    float rainbow = red_band_green(show, 0);
    uint64_t hash = show_hash(show, 1.3);
    show = show_begin("0 set colours #20e020\n1 set colours rainbow");
    float green = red_band_green(show, 0);
    assert_between(green, 0, rainbow / 4);
    assert_near(red_band_green(show, 1), green, 1e-3);
    assert_between(red_band_green(show, 1.3), green + 1, rainbow - 1);
    assert_true(show_hash(show, 1.3) == hash);
    assert_near(red_band_green(show, 2), rainbow, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stream_pours_forty_a_second_until_the_jar_is_dry_and_it_refills),
        cmocka_unit_test(pours_from_two_spots_each_fall_there),
        cmocka_unit_test(small_bear_squashes_on_landing_and_springs_back),
        cmocka_unit_test(hit_from_a_small_bear_moves_the_big_one),
        cmocka_unit_test(tap_pokes_and_double_tap_drops),
        cmocka_unit_test(hand_pulls_the_big_bear_and_lets_go),
        cmocka_unit_test(small_bear_is_carried_and_thrown_at_the_speed_of_the_hand),
        cmocka_unit_test(bear_put_on_the_belly_by_hand_is_eaten),
        cmocka_unit_test(fed_bear_grows_to_twice_its_height_and_stays_in_frame),
        cmocka_unit_test(small_bear_loses_its_head),
        cmocka_unit_test(thirteenth_bite_is_declined),
        cmocka_unit_test(empty_sweeps_every_bear_out_of_the_picture),
        cmocka_unit_test(reset_is_a_fresh_start),
        cmocka_unit_test(opening_colours_apply_at_once_and_later_ones_fade),
    };
    return cmocka_run_group_tests(tests, NULL, show_end);
}
