/* The fast rungs while the tray is shaken or tipped. */
#include "check.h"
#include "scenes.h"

enum { SIDE = 80 };

static const char STILL[] = "gummy-take 1\ntoy bear\n";
static const char SHAKEN[] = "gummy-take 1\ntoy bear\n0 shake\n", TIPPED[] = "gummy-take 1\ntoy bear\n0 empty\n";
static const double FIRST_HOP = 0.07, FULLY_TIPPED = 0.8;

static Shot shoot_at(const Frame *frame, Quality quality) {
    RenderDef def = def_of(quality, SIDE, SIDE);
    def.samples = quality == QUALITY_TRUTH ? 48 : 1;
    return shoot(frame, def);
}

static void assert_near_truth(const Frame *frame) {
    Shot truth = shoot_at(frame, QUALITY_TRUTH);
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        Shot fast = shoot_at(frame, quality);
        assert_between(mean_difference(fast, truth), 0, 7);
        shot_free(fast);
    }
    shot_free(truth);
}

TEST(the_shadow_follows_a_tray_that_hops) {
    assert_near_truth(close_to(take_frame(SHAKEN, FIRST_HOP, ORBIT_NONE), vec3(-0.2f, 0, 0.8f), 0.6f));
}

TEST(the_shadow_follows_a_tray_that_tips) {
    assert_near_truth(close_to(take_frame(TIPPED, FULLY_TIPPED, ORBIT_NONE), vec3(-0.4f, 0, 0.7f), 0.7f));
}

/* With all that is on it. */
static Frame *with_tray_lifted(Frame *frame, float height) {
    for (Instance *at = frame->instances; at < frame->instances + frame->instance_count; at++)
        if (at->carries || (frame->materials[at->material].kind == MATERIAL_CANDY && !at->shadowless))
            at->pose.origin.y += height;
    for (int i = 0; i < frame->bubble_count; i++) frame->bubbles[i].centre.y += height;
    for (int i = 0; i < frame->blob_count; i++) frame->blobs[i].centre.y += height;
    return frame;
}

static int largest_difference(Shot a, Shot b) {
    int largest = 0;
    for (int i = 0; i < 4 * SIDE * SIDE; i++)
        largest = max_i(largest, max_i(a.rgba[i] - b.rgba[i], b.rgba[i] - a.rgba[i]));
    return largest;
}

/* The view is of the belly, with its bubbles and a blob, and of the feet with their shadows and mirror images. */
TEST(a_lifted_tray_and_its_candy_look_as_they_did) {
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        Frame *frame = close_to(take_frame(STILL, 0, (Orbit){0, 10, 1}), vec3(0, 0.08f, 0), 0.6f);
        frame->blobs[frame->blob_count++] = (Blob){{0, 0.25f, 0.1f}, 0.06f, {20, 1, 20}, 1, frame->bubbles[0].instance};
        Shot resting = shoot_at(frame, quality);
        frame->camera.target.y += 0.0625f;
        Shot lifted = shoot_at(with_tray_lifted(frame, 0.0625f), quality);
        assert_between(largest_difference(resting, lifted), 0, 2);
        shot_free(resting), shot_free(lifted);
    }
}

TEST(nothing_jumps_as_the_tray_leaves_home) {
    Frame *frame = close_to(take_frame(STILL, 0, ORBIT_NONE), vec3(-0.4f, 0, 0.7f), 0.7f);
    Shot resting = shoot_at(frame, QUALITY_STANDARD),
         lifted = shoot_at(with_tray_lifted(frame, 1e-5f), QUALITY_STANDARD);
    assert_between(largest_difference(resting, lifted), 0, 4);
    shot_free(resting), shot_free(lifted);
}

/* Rounding puts the rim's top now a little above the hoop that stands for it, and now below. */
TEST(the_rim_does_not_flicker_while_the_tray_tips) {
    Vec3 before = {0};
    for (int i = 0; i < 20; i++) {
        Frame *frame = close_to(take_frame(TIPPED, 0.05 + i / 60.0, (Orbit){0, 50, 1}), vec3_all(0), 0.02f);
        for (const Instance *at = frame->instances; at < frame->instances + frame->instance_count; at++)
            if (at->carries) frame->camera.target = affine_apply(at->pose, vec3(0, 0.0965f, 0.785f));
        Shot shot = shoot_at(frame, QUALITY_DRAFT);
        const Vec3 levels = shot_levels(shot, SIDE / 2, SIDE / 2, SIDE / 4);
        if (i > 0) assert_between(vec3_distance(levels, before), 0, 4);
        before = levels;
        shot_free(shot);
    }
}

/* The one view is of wood that no shadow reaches, and the other of the wall where it turns to sky. */
TEST(the_grain_and_the_sky_stay_put_while_the_tray_tips) {
    const Orbit orbits[] = {{0, 30, 1}, {0, -16, 1}};
    const Vec3 places[] = {{2.5f, 0, 2}, {4, 4, 0}};
    const float widths[] = {0.5f, 3};
    for (int i = 0; i < 2; i++) {
        Shot level = shoot_at(close_to(take_frame(STILL, 0, orbits[i]), places[i], widths[i]), QUALITY_DRAFT);
        Shot tipped =
            shoot_at(close_to(take_frame(TIPPED, FULLY_TIPPED, orbits[i]), places[i], widths[i]), QUALITY_DRAFT);
        assert_between(largest_difference(level, tipped), 0, 2);
        shot_free(level), shot_free(tipped);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shadow_follows_a_tray_that_hops),
        cmocka_unit_test(the_shadow_follows_a_tray_that_tips),
        cmocka_unit_test(a_lifted_tray_and_its_candy_look_as_they_did),
        cmocka_unit_test(nothing_jumps_as_the_tray_leaves_home),
        cmocka_unit_test(the_rim_does_not_flicker_while_the_tray_tips),
        cmocka_unit_test(the_grain_and_the_sky_stay_put_while_the_tray_tips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
