/* Where candy touches the set, or is mirrored in it. */
#include "check.h"
#include "scenes.h"

enum { FLOOR, CANDY, PROP };

/* A white floor under one small lamp that is 60 degrees up in +x. The candy is locked, and lets no light by. */
static Frame *lit_floor(void) {
    Frame *frame = frame_in_even_light(0.001f);
    frame->studio.reach = 1.4f;
    frame->camera.elevation = radians(20), frame->camera.azimuth = -PI / 2;
    frame->studio.lights[frame->studio.light_count++] = (Light){PI / 2, radians(60), 0.1f, 0.1f, vec3_all(300), 0};
    frame->materials[FLOOR] = (Material){MATERIAL_GLAZED, .ior = 1, .roughness = 0.2f, .colour = vec3_all(0.5f)};
    frame->materials[CANDY] = plain_candy(vec3_all(2000), 1.4f);
    Candy *candy = &frame->materials[CANDY].candy;
    candy->shadow_lock = candy->shadow_depth = candy->shadow_gain = 1, candy->shadow_ior = 1.02f;
    frame_add(frame, NULL, cube_model(), FLOOR, (Affine){{{6, 0, 0}, {0, 1, 0}, {0, 0, 6}}, {0, -0.5f, 0}});
    return frame;
}

static void rest_ball(Frame *frame, float x, float z, float radius) {
    frame_add(frame, NULL, ball_model(), CANDY, (Affine){mat3_scaling(2 * radius), {x, radius, z}});
}

static Vec3 light_at(Frame *frame, Vec3 point, Quality quality) {
    frame->camera.target = point, frame->camera.spread = 0.001f / frame->camera.distance;
    return mean_light(frame, quality, 256);
}

/* The difference across the side of the shadow of a ball at the origin, `aside` each way, against the open floor. */
static float edge_contrast(Frame *frame, float radius, float aside, Quality quality) {
    const float x = -radius / tan_f(radians(60));
    const float outside = light_at(frame, vec3(x, 0, radius + aside), quality).y;
    const float inside = light_at(frame, vec3(x, 0, radius - aside), quality).y;
    return (outside - inside) / light_at(frame, vec3(-0.5f, 0, 0.5f), quality).y;
}

TEST(a_shadow_is_sharp_beside_its_candy) {
    Frame *frame = lit_floor();
    rest_ball(frame, 0, 0, 0.06f);
    assert_between(edge_contrast(frame, 0.06f, 0.01f, QUALITY_TRUTH), 0.9, 1);
    assert_between(edge_contrast(frame, 0.06f, 0.01f, QUALITY_STANDARD), 0.7, 1);
    assert_between(edge_contrast(frame, 0.06f, 0.01f, QUALITY_DRAFT), 0.45, 1);
}

/* A tall body's shadow starts on the near grid and ends on the far one. */
TEST(two_grids_leave_no_seam_in_a_shadow) {
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        Frame *frame = lit_floor();
        frame->materials[CANDY].candy.bands[0].absorption = vec3_all(log_f(2));
        frame->materials[CANDY].candy.shadow_ior = 1;
        frame_add(frame, NULL, ball_model(), CANDY, (Affine){{{0.2f, 0, 0}, {0, 1.2f, 0}, {0, 0, 0.5f}}, {0, 0.6f, 0}});
        const float open = light_at(frame, vec3(-0.5f, 0, 0.8f), quality).y;
        for (int step = 0; step < 10; step++)
            assert_near(light_at(frame, vec3(-0.1f - 0.03f * (float)step, 0, 0), quality).y / open, 0.5, 0.02);
    }
}

/* The bag's bears can lie this far out. */
TEST(a_sharp_shadow_keeps_its_depth_near_the_border_of_the_maps) {
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        Frame *frame = lit_floor();
        rest_ball(frame, 0, 1.22f, 0.08f);
        const float shaded = light_at(frame, vec3(-0.07f, 0, 1.22f), quality).y;
        assert_between(shaded / light_at(frame, vec3(-0.5f, 0, 0.5f), quality).y, 0, 0.15);
    }
}

/* In even light, a metal ball whose side mirrors the place where a ball of green candy may be. */
static Vec3 metal_beside(bool candy, Quality quality) {
    Frame *frame = frame_in_even_light(1);
    frame->materials[CANDY] = plain_candy(vec3(30, 0, 30), 1.4f);
    frame->materials[PROP] = (Material){MATERIAL_METAL, .roughness = 0.33f, .colour = vec3_all(0.9f)};
    frame->material_count = PROP + 1;
    frame_add(frame, NULL, ball_model(), PROP, (Affine){mat3_scaling(0.2f), {0, 1, 0}});
    if (candy) frame_add(frame, NULL, ball_model(), CANDY, (Affine){mat3_scaling(0.5f), {0.4f, 1, 0.07f}});
    return light_at(frame, vec3(0.0707f, 1, 0.0707f), quality);
}

TEST(metal_mirrors_candy) {
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_TRUTH; quality++) {
        const Vec3 bare = metal_beside(false, quality), beside = metal_beside(true, quality);
        assert_near(bare.x / bare.y, 1, 0.01);
        assert_between(beside.x / beside.y, 0, 0.4);
    }
}

/* A black glaze is seen from 10 degrees up, and mirrors a black ball against an even sky. This is the share of the sky
 * that is left in the middle of that image, or so far to its side. */
static float glaze_left(float aside, Quality quality) {
    const float elevation = radians(10), height = 0.15f;
    Frame *frame = frame_in_even_light(1);
    frame->studio.reach = 1.4f, frame->camera.elevation = elevation;
    frame->materials[FLOOR] = (Material){MATERIAL_GLAZED, .ior = 1.25f, .roughness = 0.2f};
    frame->materials[CANDY] = plain_candy(vec3_all(2000), 1.01f);
    frame_add(frame, NULL, cube_model(), FLOOR, (Affine){{{6, 0, 0}, {0, 1, 0}, {0, 0, 6}}, {0, -0.5f, 0}});
    const Vec3 spot = {aside, 0, height / tan_f(elevation)};
    const float bare = light_at(frame, spot, quality).y;
    frame_add(frame, NULL, ball_model(), CANDY, (Affine){mat3_scaling(0.2f), {0, height, 0}});
    return light_at(frame, spot, quality).y / bare;
}

TEST(an_image_in_the_glaze_stays_narrow_from_low_down) {
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_TRUTH; quality++) {
        assert_between(glaze_left(0, quality), 0, 0.6);
        assert_between(glaze_left(0.16f, quality), 0.93, 1.03);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_is_sharp_beside_its_candy), cmocka_unit_test(two_grids_leave_no_seam_in_a_shadow),
        cmocka_unit_test(a_sharp_shadow_keeps_its_depth_near_the_border_of_the_maps),
        cmocka_unit_test(metal_mirrors_candy), cmocka_unit_test(an_image_in_the_glaze_stays_narrow_from_low_down)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
