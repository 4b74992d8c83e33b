/* What candy mirrors, and its bubbles, are smooth from one pixel to the next. */
#include <stdlib.h>

#include "check.h"
#include "light/lights.h"
#include "scenes.h"
#include "shade/candy.h"

enum { SIDE = 96 };

static Shot shoot_sharply(const Frame *frame, Quality quality) {
    RenderDef def = def_of(quality, SIDE, SIDE);
    def.unenlarged = true;
    return shoot(frame, def);
}

static float green_at(Shot shot, int x, int y) { return shot_light(shot, x, y, 0).y; }

/* A slab of black candy fills the picture, and mirrors a lamp on the right. */
static Frame *black_mirror(float lamp) {
    Frame *frame = frame_in_even_light(0.001f);
    frame->studio.lights[frame->studio.light_count++] = (Light){PI / 2, 0, 1.2f, 1.2f, vec3_all(lamp), 0};
    frame->materials[0] = plain_candy(vec3_all(500), 1.4f);
    frame->materials[0].roughness = 0.1f;
    frame->camera.spread = 0.005f;
    const Mat3 slab = mat3_mul(mat3_yaw(PI / 4), (Mat3){{1, 0, 0}, {0, 1, 0}, {0, 0, 0.1f}});
    frame_add(frame, NULL, cube_model(), 0, (Affine){slab, {0, 1, 0}});
    return frame;
}

/* A block out of sight hides that lamp from the lower half. Its edge meets the rays squarely, so each is all or
 * nothing. */
static void assert_smooth_shadow(float lamp) {
    Frame *frame = black_mirror(lamp);
    Shot open = shoot_sharply(frame, QUALITY_STANDARD);
    const float lit = green_at(open, SIDE / 2, SIDE / 2);
    frame_add(frame, NULL, cube_model(), 0, (Affine){mat3_scaling(2), {1.6f, -0.017f, 0}});
    Shot shaded = shoot_sharply(frame, QUALITY_STANDARD);
    assert_near(green_at(shaded, SIDE / 2, 40) / lit, 1, 0.01);
    assert_near(green_at(shaded, SIDE / 2, 70) / lit, 0, 0.03);
    int between = 0;
    for (int y = 40; y < 70; y++) between += fabsf(green_at(shaded, SIDE / 2, y) / lit - 0.5f) < 0.45f;
    assert_between(between, 2, 4);
    shot_free(open), shot_free(shaded);
}

TEST(a_shadow_on_a_highlight_has_a_smooth_edge) { assert_smooth_shadow(20); }
TEST(so_has_one_on_a_dim_reflection) { assert_smooth_shadow(3.9f); }

typedef struct {
    float mean, change; /* from each step to the next, in all */
} Track;

/* Straight down, along a line through the small bears' shadows. */
static Track track_floor(const Shading *shading, float height, float spread) {
    enum { STEPS = 400 };
    Track track = {0};
    float last = 0;
    for (int i = 0; i < STEPS; i++) {
        const V3 origin = v3(vf(-0.5f + (float)i / STEPS), vf(height), vf(0.35f));
        const float light = world_outlook(shading, origin, v3_splat(vec3(0, -1, 0)), vf(spread)).room.z[0];
        track.mean += light / STEPS, track.change += i ? fabsf(light - last) : 0;
        last = light;
    }
    return track;
}

TEST(a_wide_cone_sees_the_floor_blurred_unless_it_is_near) {
    const size_t bytes = (size_t)200 << 20;
    Arena arena = arena_over(calloc(1, bytes), bytes);
    Lights *lights = lights_create(&arena, true, 0, isa_best(), 1);
    lights_pose(lights, demo_frame(3, ORBIT_NONE, NULL), true);
    lights_cast(lights, NULL);
    const Track sharp = track_floor(&lights->shading, 0.3f, 0), wide = track_floor(&lights->shading, 0.3f, 0.1f);
    assert_near(wide.mean / sharp.mean, 1, 0.1);
    assert_between(wide.change / sharp.change, 0.1, 0.7);
    assert_near(track_floor(&lights->shading, 0.002f, 0.1f).change / sharp.change, 1, 0.05);
    free(arena.base);
}

/* The share of even light that a skin mirrors where the ray all but misses it. */
static float at_outline(float bend) {
    static Vec4 no_floor[2 * 2];
    static Shading shading = {.lighting.maps = {0, 1, 1, 0}, .ground = {no_floor, 2}, .soft_ground = {no_floor, 2}};
    const Finish finish = {.colour.w = 1.4f};
    const Spot spot = {.normal = v3_splat(vec3(1, 0, 0)), .direction = v3_splat(vec3(0, 0, -1)), .bend = vf(bend)};
    const Skin skin = {.normal = spot.normal, .tint = v3_all(vf(1)), .alpha = vf(0.01f)};
    return 1 - candy_surface(&shading, &finish, (Medium){0}, spot, skin).pass.y[0];
}

/* A ridge of 30 pixels' radius turns by 1 / 30 / sqrt(0.1) in its last pixel, as the raster measures it. */
TEST(the_last_pixel_of_a_ridge_mirrors_its_mean_and_not_its_outlines) {
    float mean = 0;
    for (int i = 0; i < 100; i++)
        mean += fresnel(vf(sqrtf(1 - square_f(1 - ((float)i + 0.5f) / 3000))), vf(1.4f))[0] / 100;
    assert_near(at_outline(1 / (30 * sqrtf(0.1f))), mean, 0.08);
    assert_between(at_outline(0), 0.8, 1);
}

/* Seen at the demo's scale, as it moves by eighths of a pixel. */
TEST(a_small_bubble_does_not_twinkle) {
    enum { STEPS = 8 };
    const float pixel = 0.0016f;
    Frame *frame = frame_in_even_light(0.001f);
    frame->studio.lights[frame->studio.light_count++] = (Light){2.7f, radians(55), 0.2f, 0.2f, vec3_all(170), 0};
    frame->materials[0] = plain_candy(vec3_all(0), 1.01f);
    frame->camera.spread = pixel * SIDE / (2 * frame->camera.distance);
    frame_add(frame, NULL, cube_model(), 0, (Affine){mat3_scaling(0.5f), {0, 1, 0}});
    frame->bubble_count = 1;
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        float least = INFINITY, most = 0;
        for (int i = 0; i < STEPS; i++) {
            frame->bubbles[0] = (Bubble){{0, 1 + pixel * (float)i / STEPS, 0.22f}, 0.004f, 0};
            Shot shot = shoot_sharply(frame, quality);
            const float light = shot_light(shot, SIDE / 2, SIDE / 2, 6).y - shot_light(shot, 20, 20, 6).y;
            least = min_f(least, light), most = max_f(most, light);
            shot_free(shot);
        }
        assert_between(least, 0.001, 1);
        assert_between(most / least, 1, 1.3);
    }
    frame->bubble_count = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_on_a_highlight_has_a_smooth_edge),
        cmocka_unit_test(so_has_one_on_a_dim_reflection),
        cmocka_unit_test(a_wide_cone_sees_the_floor_blurred_unless_it_is_near),
        cmocka_unit_test(the_last_pixel_of_a_ridge_mirrors_its_mean_and_not_its_outlines),
        cmocka_unit_test(a_small_bubble_does_not_twinkle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
