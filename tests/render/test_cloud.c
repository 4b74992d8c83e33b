/* The light within a crowd. */
#include "check.h"
#include "light/cloud_read.h"
#include "light/lights.h"
#include "scenes.h"

enum { RED, GREEN };
static const Vec3 MIDDLE = {0, 1, 0};
static const float WIDTH = 0.33f;

static const Lights *lights_of(const Frame *frame) {
    static unsigned char memory[96 << 20];
    memset(memory, 0, sizeof memory);
    Arena arena = arena_over(memory, sizeof memory);
    Lights *lights = lights_create(&arena, true, 0, ISA_BASELINE, 1);
    assert_non_null(lights);
    lights_pose(lights, frame, true), lights_cast(lights, NULL), lights_surround(lights, true);
    return lights;
}

static const Cloud *cloud_of(const Frame *frame) {
    const Lights *lights = lights_of(frame);
    LANES_PICK(ISA_BASELINE, cloud_update)(lights->cloud, &lights->scene, &lights->shading, lights->media);
    return lights->cloud;
}

static CloudLights light_at(const Cloud *cloud, Vec3 position) { return cloud_read(cloud, v3_splat(position)); }

/* A red ball, and one lamp. */
static Frame *lit_ball(float azimuth, float elevation, float radiance) {
    Frame *frame = frame_in_even_light(1);
    frame->studio.lights[frame->studio.light_count++] = (Light){azimuth, elevation, 0.3f, 0.3f, vec3_all(radiance), 0};
    frame->materials[RED] = plain_candy(vec3(0, 30, 30), 1.4f);
    frame->materials[GREEN] = plain_candy(vec3(30, 0, 30), 1.4f);
    frame_add(frame, NULL, ball_model(), RED, (Affine){mat3_scaling(WIDTH), MIDDLE});
    return frame;
}

TEST(candy_casts_a_shadow_of_its_colour_away_from_a_lamp_on_any_side) {
    for (int side = 0; side < 8; side++) {
        const float azimuth = 0.8f * (float)side, elevation = side % 2 ? 0.25f : 0.95f;
        const Cloud *cloud = cloud_of(lit_ball(azimuth, elevation, 50));
        const Vec3 towards = vec3_heading(azimuth, elevation);
        const CloudLights behind = light_at(cloud, vec3_mad(MIDDLE, towards, -WIDTH));
        const CloudLights before = light_at(cloud, vec3_mad(MIDDLE, towards, 1.5f * WIDTH));
        assert_near(before.each_lamp.x[0], 1, 1e-4);
        assert_near(before.filtered.x[0], 0, 1e-4);
        assert_between(behind.each_lamp.x[0], 0.1, 0.7);
        assert_between(behind.filtered.y[0] / behind.filtered.x[0], 0.001, 0.2);
    }
}

TEST(each_neighbour_lends_the_room_its_colour_and_more_under_a_lamp) {
    const Vec3 aside = {3 * WIDTH, 0, 0}, by_red = vec3_mad(MIDDLE, aside, -0.2f);
    float reds[2];
    for (int lit = 0; lit < 2; lit++) {
        Frame *frame = lit_ball(0, 1, lit ? 500 : 0.001f);
        frame_add(frame, NULL, ball_model(), GREEN, (Affine){mat3_scaling(WIDTH), vec3_add(MIDDLE, aside)});
        const Cloud *cloud = cloud_of(frame);
        const V4 red = light_at(cloud, by_red).room, green = light_at(cloud, vec3_mad(MIDDLE, aside, 1.2f)).room;
        assert_between(red.y[0] / red.x[0], 0, 0.92);
        assert_between(green.x[0] / green.y[0], 0, 0.92);
        assert_between(red.w[0], 0.5, 0.95);
        reds[lit] = red.x[0] - red.y[0];
    }
    assert_between(reds[1] / reds[0], 1.5, 10);
}

TEST(candy_outside_the_grid_leaves_it_open) {
    const Vec3 places[] = {{3, 0.6f, 0}, {0, 0.6f, -3}, {0, 4, 0}};
    for (int i = 0; i < 3; i++) {
        Frame *frame = lit_ball(0, 1, 50);
        frame->instances[0].pose.origin = places[i];
        const CloudLights light = light_at(cloud_of(frame), places[i]);
        assert_near(light.each_lamp.x[0], 1, 1e-4);
        assert_near(light.room.w[0], 1, 1e-4);
    }
}

/* The ball and the point move together, through two nodes' spacing. */
TEST(a_shadow_keeps_its_depth_to_a_tenth_as_its_candy_crosses_the_nodes) {
    enum { STEPS = 10 };
    float least = 1, most = 0;
    for (int step = 0; step <= STEPS; step++) {
        Frame *frame = lit_ball(0, 1, 50);
        const Vec3 middle = frame->instances[0].pose.origin = vec3_mad(MIDDLE, vec3(0.016f, 0.012f, 0), (float)step);
        const float left = light_at(cloud_of(frame), vec3_mad(middle, vec3_heading(0, 1), -WIDTH)).each_lamp.x[0];
        least = min_f(least, 1 - left), most = max_f(most, 1 - left);
    }
    assert_between(least / most, 0.9, 1);
}

/* A ball this small would jump from node to node, if it went to the nearest. */
TEST(a_crumbs_shadow_comes_by_degrees) {
    enum { STEPS = 12 };
    const Vec3 below = vec3_add(MIDDLE, vec3(0.5f * CLOUD_SPACING, -2 * CLOUD_SPACING, 0));
    float last = 0, deepest = 0, steepest = 0;
    for (int step = 0; step <= STEPS; step++) {
        Frame *frame = lit_ball(0, 1.5f, 50);
        const float aside = CLOUD_SPACING * (2 - 1.5f * (float)step / STEPS);
        frame->instances[0].pose = (Affine){mat3_scaling(0.01f), vec3_add(MIDDLE, vec3(aside, 0, 0))};
        const float depth = 1 - light_at(cloud_of(frame), below).each_lamp.x[0];
        deepest = max_f(deepest, depth), steepest = max_f(steepest, fabsf(depth - last)), last = depth;
    }
    assert_between(steepest / deepest, 0.05, 0.2);
}

TEST(the_crowds_mixer_takes_over_as_the_bag_fills) {
    const char *const settings[] = {"bears=8", "bears=12", "bears=16"};
    for (int i = 0; i < 3; i++) {
        const Lights *lights = lights_of(toy_frame("bag", 3, ORBIT_NONE, (const char *[]){settings[i], NULL}));
        assert_near(lights->media[0].mixer, MIXER_BAG_BEAR + 0.5 * i, 0);
        assert_int_equal(light_at(lights->cloud, lights->media[0].centre).room.x[0] > 0, i > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(candy_casts_a_shadow_of_its_colour_away_from_a_lamp_on_any_side),
        cmocka_unit_test(each_neighbour_lends_the_room_its_colour_and_more_under_a_lamp),
        cmocka_unit_test(candy_outside_the_grid_leaves_it_open),
        cmocka_unit_test(a_shadow_keeps_its_depth_to_a_tenth_as_its_candy_crosses_the_nodes),
        cmocka_unit_test(a_crumbs_shadow_comes_by_degrees),
        cmocka_unit_test(the_crowds_mixer_takes_over_as_the_bag_fills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
