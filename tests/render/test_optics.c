/* The renderer against closed forms and published values. */
#include "check.h"
#include "colour.h"
#include "scenes.h"
#include "shade/tone.h"
#include "shade/world.h"

static void assert_colour(Vec3 colour, Vec3 expected, float tolerance) {
    assert_near(colour.x, expected.x, tolerance);
    assert_near(colour.y, expected.y, tolerance);
    assert_near(colour.z, expected.z, tolerance);
}

static Vec3 middle_of(const Frame *frame, Quality quality, int samples) {
    RenderDef def = def_of(quality, 15, 15);
    def.samples = samples;
    Shot shot = shoot(frame, def);
    Vec3 light = shot_light(shot, 7, 7, 1);
    shot_free(shot);
    return light;
}

/* The colour of Khronos's AttenuationTest, at a distance of 1. */
static Frame *slab(float width, float thickness, float ior) {
    Frame *frame = frame_in_even_light(1);
    frame->materials[0] = plain_candy(vec3(-log_f(0.1f), -log_f(0.5f), -log_f(0.9f)), ior);
    frame_add(frame, NULL, cube_model(), 0, (Affine){{{width, 0, 0}, {0, width, 0}, {0, 0, thickness}}, {0, 1, 0}});
    return frame;
}

/* The values are those of Mitsuba's tests. */
TEST(fresnel_matches_published_values) {
    Vf grazing = vf(cos_f(radians(80)));
    assert_near(fresnel(vf(1), vf(1.5f))[0], 0.04, 1e-6);
    assert_near(fresnel(grazing, vf(1.5f))[0], 0.3877044, 1e-6);
    V3 inside = refracted(v3(vf(sin_f(radians(80))), -grazing, vf(0)), v3(vf(0), vf(1), vf(0)), vf(1.5f));
    assert_near(atan2_f(inside.x[0], -inside.y[0]), radians(41.03641f), 1e-6);
    assert_near(fresnel(vf(0.7f), vf(1 / 1.5f))[0], 1, 0);
}

TEST(slab_follows_beer_lambert) {
    for (Quality quality = QUALITY_STANDARD; quality <= QUALITY_TRUTH; quality++) {
        assert_colour(middle_of(slab(4, 0.25f, 1), quality, 256), vec3(0.562341f, 0.840896f, 0.974004f), 0.012f);
        assert_colour(middle_of(slab(4, 2, 1), quality, 256), vec3(0.01f, 0.25f, 0.81f), 0.012f);
    }
    assert_colour(middle_of(slab(4, 0.25f, 1), QUALITY_STANDARD, 1), vec3(0.562341f, 0.840896f, 0.974004f), 1e-3f);
    assert_colour(middle_of(slab(4, 2, 1), QUALITY_STANDARD, 1), vec3(0.01f, 0.25f, 0.81f), 1e-3f);
}

/* R + (1 - R)^2 T / (1 - R T), which counts every bounce between the two faces. */
TEST(absorbing_cube_matches_its_closed_form) {
    const Vec3 expected = {0.1226f, 0.5070f, 0.9003f};
    assert_colour(middle_of(slab(1, 1, 1.4f), QUALITY_TRUTH, 2048), expected, 0.004f);
    assert_colour(middle_of(slab(1, 1, 1.4f), QUALITY_STANDARD, 1), expected, 0.01f);
}

/* What neither absorbs nor glows vanishes in even light, however it bends and scatters. */
TEST(white_furnace_hides_clear_candy_and_white_glaze) {
    Frame *frame = frame_in_even_light(1);
    Material *candy = &frame->materials[0];
    *candy = plain_candy(vec3_all(0), 1.4f);
    candy->roughness = 0.3f, candy->candy.inner_roughness = 0.4f, candy->candy.scattering = 3,
    candy->candy.anisotropy = 0.6f;
    frame->materials[1] = (Material){MATERIAL_GLAZED, .ior = 1.25f, .roughness = 0.2f, .colour = {1, 1, 1}};
    frame_add(frame, NULL, ball_model(), 0, affine_translation(vec3(-0.3f, 1.4f, 0)));
    frame_add(frame, NULL, ball_model(), 1, affine_translation(vec3(0.4f, 0.6f, 0)));
    frame->bubbles[0] = (Bubble){{-0.3f, 1.4f, 0.1f}, 0.2f, 0};
    frame->bubble_count = 1;
    RenderDef def = def_of(QUALITY_TRUTH, 15, 15);
    def.samples = 256;
    Shot shot = shoot(frame, def);
    frame->bubble_count = 0;
    assert_colour(shot_light(shot, 5, 4, 2), vec3_all(1), 0.01f);
    assert_colour(shot_light(shot, 10, 10, 2), vec3_all(1), 0.01f);
    shot_free(shot);
}

/* A grey floor under one lamp, seen from above. Without its fade the lamp would fill 4 * tan(5 degrees)^2 steradians;
 * the fade leaves 0.9 of each side. */
static const float FLOOR_RADIANCE = 0.5f / PI * 100 * 0.030617f * 0.81f * 0.9936f * 0.866025f;

static Frame *lit_floor(void) {
    Frame *frame = frame_in_even_light(0);
    frame->camera.elevation = radians(88), frame->camera.target = vec3_all(0);
    frame->studio.lights[0] = (Light){radians(90), radians(60), radians(10), radians(10), vec3_all(100), 0};
    frame->studio.light_count = 1;
    frame->materials[1].colour = vec3_all(0.5f);
    frame_add(frame, NULL, cube_model(), 1, (Affine){mat3_scaling(6), {0, -3, 0}});
    return frame;
}

TEST(floor_under_a_lamp_has_its_known_radiance) {
    assert_colour(middle_of(lit_floor(), QUALITY_TRUTH, 4096), vec3_all(FLOOR_RADIANCE), 0.004f);
    assert_colour(middle_of(lit_floor(), QUALITY_STANDARD, 1), vec3_all(FLOOR_RADIANCE), 0.004f);
}

/* Candy that does not refract is a filter. The middle of this slab's shadow gets only light that has crossed it, which
 * the path tracer can bring only by its photons. */
static void assert_filtered(Frame *frame) {
    const float thickness = 0.2f, crossing = thickness / 0.866025f;
    frame->materials[0] = plain_candy(vec3(0, -log_f(0.5f) / crossing, 50), 1);
    frame_add(frame, NULL, cube_model(), 0,
              (Affine){{{1, 0, 0}, {0, thickness, 0}, {0, 0, 1}}, {1.1547f, 2, frame->camera.target.z}});
    assert_colour(middle_of(frame, QUALITY_TRUTH, 16384), vec3(FLOOR_RADIANCE, FLOOR_RADIANCE / 2, 0), 0.015f);
}

TEST(photons_carry_the_light_that_crosses_a_filter) { assert_filtered(lit_floor()); }

TEST(photons_land_beyond_the_studios_reach) {
    Frame *frame = lit_floor();
    frame->studio.reach = 0.5f, frame->camera.target.z = 1.5f;
    assert_filtered(frame);
}

/* A clear, skewed slab takes no light from the floor, even near a corner of its shadow. */
TEST(photons_cover_the_whole_of_a_bodys_outline) {
    Frame *frame = lit_floor();
    frame->materials[0] = plain_candy(vec3_all(0), 1);
    const Mat3 skewed = {{2, 0, 0.6f}, {0.1f, 0.2f, 0}, {0.5f, 0, 3}};
    const Vec3 middle = vec3_add(vec3(1.1547f, 2, 0), mat3_apply(skewed, vec3(0.4f, 0, 0.4f)));
    frame_add(frame, NULL, cube_model(), 0, (Affine){skewed, middle});
    assert_colour(middle_of(frame, QUALITY_TRUTH, 16384), vec3_all(FLOOR_RADIANCE), 0.03f);
}

/* The floor inside it gets the lamp's light once, by the photons, and not straight from the lamp as well. */
TEST(candy_that_presses_into_the_floor_shades_it) {
    Frame *frame = lit_floor();
    frame->materials[0] = plain_candy(vec3_all(0), 1);
    frame_add(frame, NULL, cube_model(), 0, (Affine){{{1, 0, 0}, {0, 0.2f, 0}, {0, 0, 1}}, {0, 0.095f, 0}});
    assert_colour(middle_of(frame, QUALITY_TRUTH, 16384), vec3_all(FLOOR_RADIANCE), 0.015f);
}

/* A filter lights a roof, and the camera looks in under it. */
TEST(photons_do_not_pass_through_a_roof) {
    Frame *frame = lit_floor();
    frame->instances[0].pose = frame->instances[0].opened = (Affine){mat3_scaling(2), {0, -2, 0}};
    frame_add(frame, NULL, cube_model(), 1, (Affine){{{6, 0, 0}, {0, 0.02f, 0}, {0, 0, 6}}, {0, -0.01f, 0}});
    frame->materials[0] = plain_candy(vec3_all(0), 1);
    frame_add(frame, NULL, cube_model(), 0, (Affine){{{1, 0, 0}, {0, 0.2f, 0}, {0, 0, 1}}, {1.1547f, 2, 0}});
    assert_true(middle_of(frame, QUALITY_TRUTH, 1024).x > FLOOR_RADIANCE / 2);
    frame->camera.elevation = radians(15), frame->camera.target = vec3(0, -1, 0);
    assert_colour(middle_of(frame, QUALITY_TRUTH, 1024), vec3_all(0), 0.004f);
}

/* A clear ball under one lamp. A speck of a brighter lamp draws the aimed rays away, and leaves the first to be
 * found by chance. */
static Frame *lit_ball(float roughness, float azimuth, float width, bool with_speck) {
    Frame *frame = frame_in_even_light(0);
    Material *candy = &frame->materials[0];
    *candy = plain_candy(vec3_all(0), 1.4f);
    candy->roughness = candy->candy.inner_roughness = roughness;
    frame_add(frame, NULL, ball_model(), 0, (Affine){mat3_scaling(1.8f), {0, 1, 0}});
    const float radiance = 10 / square_f(radians(width));
    frame->studio.lights[0] =
        (Light){radians(azimuth), radians(20), radians(width), radians(width), vec3_all(radiance), 0};
    frame->studio.lights[1] = (Light){0, radians(80), radians(0.01f), radians(0.01f), vec3_all(2 * radiance), 0};
    frame->studio.light_count = with_speck ? 2 : 1;
    return frame;
}

TEST(aiming_at_a_lamp_finds_as_much_light_as_chance_does) {
    const struct {
        float roughness, azimuth;
    } cases[] = {{0.65f, 30}, {0.65f, 100}, {0.65f, 165}, {0.13f, 165}, {0, 165}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        float by_chance = mean_light(lit_ball(cases[i].roughness, cases[i].azimuth, 60, true), QUALITY_TRUTH, 2048).x;
        float aimed = mean_light(lit_ball(cases[i].roughness, cases[i].azimuth, 60, false), QUALITY_TRUTH, 1024).x;
        assert_near(aimed / by_chance, 1, 0.03);
    }
}

/* By chance, hardly one of these few paths would find the lamp. */
TEST(few_paths_find_a_small_lamp_through_rough_candy) {
    const Frame *frame = lit_ball(0.65f, 165, 0.05f, false);
    assert_near(mean_light(frame, QUALITY_TRUTH, 64).x / mean_light(frame, QUALITY_TRUTH, 512).x, 1, 0.15);
}

/* However much a cone blurs a lamp, the sum over all directions must stay the lamp's own light. */
TEST(blurred_lamp_keeps_its_power) {
    static Shading shading;
    Studio studio = lit_floor()->studio;
    studio.lights[0] = (Light){0, 0, radians(32), radians(34), vec3_all(1), 0.05f};
    lighting_place(&shading.lighting, &studio, 0);
    const float spreads[] = {0.005f, 0.05f, 0.2f, 0.5f};
    enum { DIRECTIONS = 60000 };
    for (int k = 0; k < 4; k++) {
        double sum = 0;
        for (int i = 0; i < DIRECTIONS; i++) {
            float z = (2 * (float)i + 1) / DIRECTIONS - 1, turn = (float)fmod(i * 2.399963229728653, 2 * (double)PI),
                  r = sqrtf(1 - z * z);
            sum += lamps_radiance(&shading, v3_all(vf(0)), v3_splat(vec3(r * cos_f(turn), r * sin_f(turn), z)),
                                  vf(spreads[k]))
                       .x[0];
        }
        assert_near(sum * 4 * PI / DIRECTIONS / shading.lighting.lamps[0].direction.w, 1, 0.12);
    }
}

TEST(tone_map_is_undone_for_a_users_colour) {
    const uint32_t colours[] = {0x808080, 0xd3af96, 0x1f8dd7, 0x203040, 0xf28c9a, 0xe0e0e0};
    for (int i = 0; i < 6; i++)
        assert_colour(v3_lane(tone_map(v3_splat(colour_before_tone_map(colours[i]))), 0), colour_unpack(colours[i]),
                      1.0f / 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fresnel_matches_published_values),
        cmocka_unit_test(slab_follows_beer_lambert),
        cmocka_unit_test(absorbing_cube_matches_its_closed_form),
        cmocka_unit_test(white_furnace_hides_clear_candy_and_white_glaze),
        cmocka_unit_test(floor_under_a_lamp_has_its_known_radiance),
        cmocka_unit_test(photons_carry_the_light_that_crosses_a_filter),
        cmocka_unit_test(photons_land_beyond_the_studios_reach),
        cmocka_unit_test(photons_cover_the_whole_of_a_bodys_outline),
        cmocka_unit_test(candy_that_presses_into_the_floor_shades_it),
        cmocka_unit_test(photons_do_not_pass_through_a_roof),
        cmocka_unit_test(aiming_at_a_lamp_finds_as_much_light_as_chance_does),
        cmocka_unit_test(few_paths_find_a_small_lamp_through_rough_candy),
        cmocka_unit_test(blurred_lamp_keeps_its_power),
        cmocka_unit_test(tone_map_is_undone_for_a_users_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
