/* The parts of the set shade and mirror one another, as the path tracer has it. */
#include "check.h"
#include "light/bake.h"
#include "scenes.h"
#include "shade/world.h"

static void assert_like_truth(const Frame *frame) {
    float truth = mean_light(frame, QUALITY_TRUTH, 48).y;
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++)
        assert_near(mean_light(frame, quality, 1).y / truth, 1, 0.25);
}

TEST(the_trays_floor_mirrors_a_lamp_by_way_of_its_wall) {
    assert_like_truth(close_to(demo_frame(0, ORBIT_NONE, NULL), vec3(-0.63f, 0, -0.25f), 0.03f));
}

TEST(the_bags_metal_rim_shades_the_table_beside_it) {
    assert_like_truth(close_to(toy_frame("bag", 0, ORBIT_NONE, NULL), vec3(0.809f, 0, -0.96f), 0.006f));
}

TEST(the_outside_of_the_bags_rim_mirrors_the_desk) {
    assert_like_truth(close_to(toy_frame("bag", 0, ORBIT_NONE, NULL), vec3(0, 0.05f, 1.33f), 0.006f));
}

TEST(the_table_is_dark_under_the_trays_overhang) {
    const Frame *frame =
        close_to(demo_frame(0, (Orbit){.pitch = -12, .zoom = 1}, NULL), vec3(0.3f, -0.024f, 0.705f), 0.004f);
    const float truth = mean_light(frame, QUALITY_TRUTH, 256).z;
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++)
        assert_near(mean_light(frame, quality, 1).z / truth, 1, 0.35);
}

/* The red bear is in the air, and this is the middle of its shadow. */
TEST(a_shadow_in_the_bag_is_as_deep_as_the_path_tracers) {
    const Frame *frame = close_to(toy_frame("bag", 1.5, ORBIT_NONE, NULL), vec3(-0.48f, 0, 0.1f), 0.04f);
    const Vec3 truth = mean_light(frame, QUALITY_TRUTH, 1024);
    assert_between(truth.y / truth.x, 0, 0.5);
    assert_near(mean_light(frame, QUALITY_STANDARD, 1).y / truth.y, 1, 0.08);
}

/* Red against green. The path tracer needs many samples, since it sends photons in proportion. */
static float redness_of(const Frame *frame, Quality quality) {
    Vec3 light = mean_light(frame, quality, 2048);
    return light.x / light.y;
}

/* The main lamp is behind this part of the wall, so its only shadow is the window's. */
static Frame *far_wall(const char *const *settings) {
    Frame *frame = demo_frame(0, ORBIT_NONE, settings);
    close_to(frame, vec3_mad(vec3(0, 0.04f, 0), vec3_heading(frame->studio.lights[0].azimuth, 0), -0.73f), 0.03f);
    return frame;
}

TEST(the_trays_far_wall_takes_the_colour_of_the_windows_shadow) {
    const Frame *frame = far_wall((const char *const[]){"colours=#00ff00", NULL});
    float truth = redness_of(frame, QUALITY_TRUTH);
    assert_between(truth, 0, 0.6);
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++)
        assert_near(redness_of(frame, quality), truth, 0.2);
}

/* It takes little of the light, so only its colour tells of it. */
TEST(a_yellow_shadow_on_the_far_wall_is_as_yellow_as_the_path_tracers) {
    const Frame *frame = far_wall((const char *const[]){"colours=#ffff40", NULL});
    const Vec3 truth = mean_light(frame, QUALITY_TRUTH, 2048);
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        const Vec3 light = mean_light(frame, quality, 1);
        assert_near(light.z / light.y, truth.z / truth.y, 0.1);
    }
}

/* The window's light is warmer than the floor's, but not than the wall's. */
TEST(a_shadow_of_no_colour_leaves_the_far_wall_warm) {
    Frame *frame = far_wall(NULL);
    frame->materials[0].candy.shadow_gain = 0;
    const Vec3 truth = mean_light(frame, QUALITY_TRUTH, 256);
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        const Vec3 light = mean_light(frame, quality, 1);
        assert_near(light.z / light.x, truth.z / truth.x, 0.08);
    }
}

/* Above the floor, at this distance from the middle, and this many degrees round from where the window's shadow points.
 */
static Vec3 away_from_window(const Frame *frame, float turn, float distance, float height) {
    return vec3_mad(vec3(0, height, 0), vec3_heading(frame->studio.lights[0].azimuth + radians(turn), 0), -distance);
}

/* The ball's shadow on a level floor would reach under this part of the wall, but the wall's light passes above it. */
TEST(a_low_shadow_does_not_climb_the_far_wall) {
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        Frame *frame = demo_frame(0, ORBIT_NONE, NULL);
        frame->instances[0].shadowless = true;
        close_to(frame, away_from_window(frame, 0, 0.757f, 0.075f), 0.004f);
        const float open = mean_light(frame, quality, 1).x;
        const Vec3 centre = mat3_apply(mat3_yaw(frame->studio.turn), away_from_window(frame, 0, 0.69f, 0.04f));
        frame->materials[frame->material_count++] = plain_candy(vec3_all(2000), 1.4f);
        frame_add(frame, NULL, ball_model(), frame->material_count - 1, (Affine){mat3_scaling(0.08f), centre});
        assert_between(mean_light(frame, quality, 1).x / open, 0.85, 1);
    }
}

/* The wall mirrors the window here, and the bear is in the way. */
TEST(a_shadow_dims_the_far_walls_highlight) {
    Frame *frame = demo_frame(0, ORBIT_NONE, NULL);
    frame->materials[0].candy.shadow_gain = 0;
    close_to(frame, away_from_window(frame, -21, 0.742f, 0.045f), 0.004f);
    const float truth = mean_light(frame, QUALITY_TRUTH, 1024).y;
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++)
        assert_between(mean_light(frame, quality, 1).y / truth, 0.8, 2);
}

/* With the lamps off, of the light that the wall has without a black bear before it. */
static float wall_light_left(Quality quality) {
    Frame *frame = far_wall(NULL);
    frame->studio.light_count = 0;
    frame->instances[0].absorption = vec3_all(1e4f);
    const float shaded = mean_light(frame, quality, 256).y;
    frame->instances[0].pose.origin.y = frame->instances[0].opened.origin.y = 50;
    return shaded / mean_light(frame, quality, 256).y;
}

TEST(the_bear_hides_a_part_of_the_room_from_the_wall) {
    const float truth = wall_light_left(QUALITY_TRUTH);
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++)
        assert_near(wall_light_left(quality), truth, 0.04);
}

/* A ball that bends no light, through which the camera sees the place where a black floor mirrors the only lamp. */
static Frame *ball_before_glaze(void) {
    const float elevation = radians(55);
    Frame *frame = frame_in_even_light(0);
    frame->camera.elevation = elevation, frame->camera.target = vec3_all(0);
    frame->camera.spread /= 40;
    frame->studio.lights[frame->studio.light_count++] =
        (Light){PI, elevation, radians(25), radians(25), vec3_all(50), 0};
    frame->materials[0] = plain_candy(vec3_all(0), 1);
    frame->materials[1] = (Material){MATERIAL_GLAZED, .ior = 1.25f, .roughness = 0.2f};
    frame_add(frame, NULL, ball_model(), 0, (Affine){mat3_scaling(0.3f), vec3_heading(0, elevation)});
    frame_add(frame, NULL, cube_model(), 1, (Affine){mat3_scaling(6), {0, -3, 0}});
    return frame;
}

TEST(a_lamp_in_the_glaze_shows_through_candy) {
    assert_between(mean_light(ball_before_glaze(), QUALITY_TRUTH, 48).y, 0.4, 0.8);
    assert_like_truth(ball_before_glaze());
}

TEST(a_shadow_hides_that_lamp) {
    Frame *frame = ball_before_glaze();
    frame->materials[frame->material_count++] = plain_candy(vec3_all(2000), 1);
    frame_add(frame, NULL, ball_model(), frame->material_count - 1,
              (Affine){mat3_scaling(0.5f), vec3_scale(vec3_heading(PI, radians(55)), 0.55f)});
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++)
        assert_between(mean_light(frame, quality, 1).y, 0, 0.1);
}

/* Each texel holds its own place. */
TEST(the_ground_map_is_read_where_it_was_drawn) {
    enum { SIDE = 256 };
    static Vec4 texels[SIDE * SIDE];
    static Shading shading = {.lighting.maps = {0, 1.2f, 1, 0}, .ground = {texels, SIDE}};
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const Vf u = vf(((float)column + 0.5f) / SIDE), v = vf(((float)row + 0.5f) / SIDE);
            texels[row * SIDE + column] = vec4_of(v3_lane(ground_place(shading.lighting.maps.y, u, v), 0), 1);
        }
    }
    const Vec3 places[] = {{0.01f, 0, -0.02f}, {-0.6f, 0, 0.3f}, {2, 0, 3}};
    for (int i = 0; i < 3; i++) {
        const Vec3 read = v3_lane(v3_of(ground_at(&shading, v3_splat(places[i]))), 0);
        assert_near(vec3_distance(read, places[i]) / vec3_length(places[i]), 0, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_trays_floor_mirrors_a_lamp_by_way_of_its_wall),
        cmocka_unit_test(the_bags_metal_rim_shades_the_table_beside_it),
        cmocka_unit_test(the_outside_of_the_bags_rim_mirrors_the_desk),
        cmocka_unit_test(the_table_is_dark_under_the_trays_overhang),
        cmocka_unit_test(a_shadow_in_the_bag_is_as_deep_as_the_path_tracers),
        cmocka_unit_test(the_trays_far_wall_takes_the_colour_of_the_windows_shadow),
        cmocka_unit_test(a_shadow_of_no_colour_leaves_the_far_wall_warm),
        cmocka_unit_test(a_low_shadow_does_not_climb_the_far_wall),
        cmocka_unit_test(a_shadow_dims_the_far_walls_highlight),
        cmocka_unit_test(a_yellow_shadow_on_the_far_wall_is_as_yellow_as_the_path_tracers),
        cmocka_unit_test(the_bear_hides_a_part_of_the_room_from_the_wall),
        cmocka_unit_test(a_lamp_in_the_glaze_shows_through_candy),
        cmocka_unit_test(a_shadow_hides_that_lamp),
        cmocka_unit_test(the_ground_map_is_read_where_it_was_drawn)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
