/* The demo, as it is drawn. */
#include <stdlib.h>

#include "bear/stage.h"
#include "check.h"
#include "show.h"

static double big_top(Show *show, double time) {
    return instance_bounds(frame_find(show_frame(show, time), "big", 0)).high.y;
}

TEST(demo_follows_its_timeline) {
    Show *show = show_begin(NULL);
    double standing = big_top(show, 0), highest = 0, lowest = 2;
    assert_near(show_read(show, 0, "kineticEnergy"), 0, 1e-9);
    for (int frame = 0; frame < 48; frame++) {
        double top = big_top(show, frame / 60.0);
        assert_int_equal(frame_count(&show->frame, "small"), 0);
        highest = top > highest ? top : highest;
        lowest = top < lowest ? top : lowest;
    }
    assert_between(highest, standing + 0.1, SPOUT_HEIGHT);
    assert_between(lowest, 0.7, 0.94 * standing);

    const Frame *frame = show_frame(show, 3.1);
    int on_tray = 0;
    assert_int_equal(frame_count(frame, "small"), 40);
    for (int i = 0; i < 40; i++) {
        Vec3 at = box_centre(instance_bounds(frame_find(frame, "small", i)));
        on_tray += at.y < 0.25f && at.x * at.x + at.z * at.z < square_f(TRAY_LIP_RADIUS);
    }
    assert_between(on_tray, 32, 40);
    assert_between(show->cue_totals[CUE_SOFT_HIT], 30, 1000);
    assert_int_equal(frame_count(show_frame(show, 3.9), "small"), 0);
}

TEST(nothing_is_drawn_sunk_into_the_tray) {
    Show *show = show_begin(NULL);
    for (int tick = 0; tick < 480; tick++) {
        const Frame *frame = show_frame(show, (tick + 0.5) / 120);
        for (const Instance *small = frame_find(frame, "small", 0); small && instance_is(small, "small"); small++) {
            Box box = instance_bounds(small);
            Vec3 at = box_centre(box);
            bool on_tray = at.x * at.x + at.z * at.z < square_f(TRAY_LIP_RADIUS);
            assert_between(box.low.y, (on_tray ? 0 : TABLE_HEIGHT) - 0.01, 2);
        }
    }
}

/* The mean distance that the big bear's vertices have gone since the last call. */
static double travel(Show *show, double time) {
    static Vec3 last[16384];
    const Instance *big = frame_find(show_frame(show, time), "big", 0);
    const Mesh *mesh = big->model->level[DETAIL_COARSE];
    double sum = 0;
    assert_in_range(mesh->vertex_count, 1, sizeof last / sizeof *last);
    for (int i = 0; i < mesh->vertex_count; i++) {
        Vec3 at = affine_apply(big->pose, mesh->vertices[i].position);
        sum += vec3_distance(at, last[i]);
        last[i] = at;
    }
    return sum / mesh->vertex_count;
}

TEST(demo_loops_without_a_seam) {
    Show *show = show_begin(NULL);
    double typical = 0;
    travel(show, 209 / 60.0);
    for (int frame = 210; frame < 240; frame++) typical += travel(show, frame / 60.0) / 30;
    int instances = show->frame.instance_count;
    assert_between(travel(show, 4), 0, typical);
    assert_between(abs(show->frame.instance_count - instances), 0, 1);
}

TEST(shutter_pose_is_where_the_bear_was) {
    Show *show = show_begin(NULL);
    Vec3 earlier = frame_find(show_frame(show, 0.85 - HALF_SHUTTER), "small", 0)->pose.origin;
    const Instance *small = frame_find(show_frame(show, 0.85), "small", 0);
    assert_near(vec3_distance(small->opened.origin, earlier), 0, 1e-5);
    assert_between(vec3_distance(small->pose.origin, earlier), 0.003, 0.02);
}

TEST(seed_changes_the_rain_and_the_instruction_set_does_not) {
    uint64_t hash = show_hash(show_begin(NULL), 2);
    Show *show = show_begin_on(ISA_BASELINE, NULL);
    assert_true(show_hash(show, 2) == hash);
    show->take.seed++;
    player_rewind(show->player);
    assert_true(show_hash(show, 2) != hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(demo_follows_its_timeline),
        cmocka_unit_test(nothing_is_drawn_sunk_into_the_tray),
        cmocka_unit_test(demo_loops_without_a_seam),
        cmocka_unit_test(shutter_pose_is_where_the_bear_was),
        cmocka_unit_test(seed_changes_the_rain_and_the_instruction_set_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, show_end);
}
