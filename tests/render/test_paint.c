/* Paint, haze, matte patterns, beams, stand-ins and imprints, against closed forms and the path tracer. */
#include <string.h>

#include "check.h"
#include "scenes.h"

enum { SIZE = 64, MIDDLE = SIZE / 2 }; /* a unit is MIDDLE pixels */

static const Vec3 WHITE = {1, 1, 1};

static Material matte(Vec3 colour) { return (Material){MATERIAL_MATTE, .ior = 1, .colour = colour}; }

static Frame *bare_frame(float radiance) {
    Frame *frame = frame_in_even_light(radiance);
    frame->stand_in_count = 0;
    memset(&frame->imprint, 0, sizeof frame->imprint);
    return frame;
}

/* A black face `width` by 2 in front of the camera. Its paint's coordinates run from -0.5 to 0.5. */
static Frame *wall(float width) {
    Frame *frame = bare_frame(1);
    frame->materials[0] = matte(vec3_all(0));
    frame_add(frame, NULL, cube_model(), 0, (Affine){{{width, 0, 0}, {0, 2, 0}, {0, 0, 0.01f}}, {0, 1, 0}})
        ->shadowless = true;
    return frame;
}

static void paint(Frame *frame, Mark mark) {
    Pigment *pigment = &frame->materials[0].pigment;
    mark.colour = WHITE, mark.opacity = 1;
    pigment->marks[pigment->mark_count++] = mark;
}

static Vec3 light_at(const Frame *frame, Quality quality, int x, int y, int radius) {
    RenderDef def = def_of(quality, SIZE, SIZE);
    if (quality == QUALITY_TRUTH) def.samples = 128;
    Shot shot = shoot(frame, def);
    Vec3 light = shot_light(shot, x, y, radius);
    shot_free(shot);
    return light;
}

/* As a share of the picture. */
static float white_area(Frame *frame) {
    const int radius = MIDDLE - 2;
    float painted = light_at(frame, QUALITY_DRAFT, MIDDLE, MIDDLE, radius).y;
    frame->materials[0] = matte(WHITE);
    return painted / light_at(frame, QUALITY_DRAFT, MIDDLE, MIDDLE, radius).y * square_f((2.0f * radius + 1) / SIZE);
}

static float area_of(Mark mark, float width) {
    Frame *frame = wall(width);
    paint(frame, mark);
    return white_area(frame);
}

TEST(marks_cover_their_areas) {
    Mark oval = {MARK_OVAL, .radius_x = 0.3f, .radius_y = 0.2f};
    assert_near(area_of(oval, 2), PI * 0.3f * 0.2f, 0.004);
    oval.lid = 1;
    assert_near(area_of(oval, 2), PI * 0.3f * 0.2f / 2, 0.004);
    assert_near(area_of((Mark){MARK_RING, .radius_x = 0.3f, .radius_y = 0.3f, .stroke = 0.04f}, 2),
                2 * PI * 0.3f * 0.08f, 0.004);
    assert_near(area_of((Mark){MARK_LINE, .angle = 1, .radius_x = 0.1f, .stroke = 0.05f, .apart = 0.25f}, 2),
                2 * (0.2f * 0.1f + PI * 0.05f * 0.05f), 0.003);
}

TEST(a_mark_stretches_with_its_surface) {
    Mark disc = {MARK_OVAL, .radius_x = 0.2f, .radius_y = 0.2f};
    assert_near(area_of(disc, 4) / area_of(disc, 2), 2, 0.04);
}

TEST(a_mark_within_another_is_cut_to_it) {
    Frame *frame = wall(2);
    paint(frame, (Mark){MARK_OVAL, .radius_x = 0.3f, .radius_y = 0.3f});
    paint(frame, (Mark){MARK_LINE, 0, 0.5f, .radius_x = 1, .stroke = 0.5f, .within = true});
    frame->materials[0].pigment.marks[0].colour = vec3_all(0);
    assert_near(white_area(frame), PI * 0.09f / 2, 0.006);
}

/* The largest step between neighbouring pixels of a row, against their mean. */
static float roughness_of(Pattern pattern, float size) {
    Frame *frame = wall(2);
    frame->materials[0] = matte(vec3_all(0.2f));
    frame->materials[0].streak_colour = vec3_all(0.6f);
    frame->materials[0].pattern = pattern, frame->materials[0].pattern_size = size;
    Shot shot = shoot(frame, def_of(QUALITY_DRAFT, SIZE, SIZE));
    float largest = 0, mean = shot_light(shot, MIDDLE, MIDDLE, 8).y;
    for (int y = 8; y < SIZE - 8; y++)
        largest = max_f(largest, fabsf(shot_light(shot, 21, y, 0).y - shot_light(shot, 21, y + 1, 0).y));
    shot_free(shot);
    return largest / mean;
}

TEST(a_pattern_too_fine_for_the_pixels_fades_and_so_cannot_shimmer) {
    for (Pattern pattern = PATTERN_SAND; pattern <= PATTERN_FIBRES; pattern++) {
        assert_between(roughness_of(pattern, 0.08f), 0.08, 2);
        assert_between(roughness_of(pattern, 0.00005f), 0, 0.03); /* sand has patches 80 grains wide */
    }
}

/* A white floor seen from above, under one small lamp that is 30 degrees from overhead, towards +x. */
static Frame *lit_floor(void) {
    Frame *frame = bare_frame(0.001f);
    frame->camera.target = vec3_all(0), frame->camera.elevation = radians(88);
    frame->studio.lights[frame->studio.light_count++] = (Light){PI / 2, radians(60), 0.2f, 0.2f, vec3_all(100), 0};
    frame->materials[0] = matte(vec3_all(0.5f));
    frame_add(frame, NULL, cube_model(), 0, (Affine){{{6, 0, 0}, {0, 1, 0}, {0, 0, 6}}, {0, -0.5f, 0}});
    return frame;
}

TEST(a_beam_keeps_the_light_inside_it_and_cuts_the_rest) {
    Frame *frame = lit_floor();
    float open = light_at(frame, QUALITY_TRUTH, MIDDLE, MIDDLE, 6).y;
    frame->studio.beams[0] = (Beam){.radius = 0.4f, .soft = 0.1f, .cut = 0.75f};
    const Quality rungs[] = {QUALITY_DRAFT, QUALITY_STANDARD, QUALITY_TRUTH};
    for (int i = 0; i < 3; i++) {
        assert_near(light_at(frame, rungs[i], MIDDLE, MIDDLE, 6).y / open, 1, 0.04);
        assert_near(light_at(frame, rungs[i], 8, 8, 6).y / open, 0.25, 0.02);
    }
}

TEST(a_stand_in_casts_a_coloured_shadow_away_from_the_lamp) {
    Frame *frame = lit_floor();
    float open = light_at(frame, QUALITY_STANDARD, MIDDLE, MIDDLE, 1).x;
    frame->stand_ins[frame->stand_in_count++] = (StandIn){{{0, 0.866f, 0, 0.2f}}, 1, {0, 2, 20}};
    Vec3 shadow = vec3_scale(light_at(frame, QUALITY_STANDARD, MIDDLE / 2, MIDDLE, 1), 1 / open);
    assert_near(shadow.x, 0.6, 0.02); /* even the light that is not absorbed is partly bent aside */
    assert_near(shadow.y / shadow.x, exp_f(-2 * 0.4f), 0.2);
    assert_near(shadow.z, 0, 0.03);
    assert_near(light_at(frame, QUALITY_STANDARD, MIDDLE * 3 / 2, MIDDLE, 1).z / open, 1, 0.02);
}

TEST(a_shadow_of_candy_has_no_fringe_that_is_more_coloured_than_dark) {
    Frame *frame = lit_floor();
    Vec3 open = light_at(frame, QUALITY_STANDARD, MIDDLE, MIDDLE, 1);
    frame->stand_ins[frame->stand_in_count++] = (StandIn){{{0, 0.866f, 0, 0.2f}}, 1, {1, 6, 12}};
    int in_fringe = 0;
    for (int y = MIDDLE; y < MIDDLE + 12; y++) {
        Vec3 light = light_at(frame, QUALITY_STANDARD, MIDDLE / 2, y, 1);
        float red_lost = 1 - light.x / open.x, blue_lost = 1 - light.z / open.z;
        if (blue_lost < 0.15f || blue_lost > 0.7f) continue;
        assert_between(red_lost / blue_lost, 0.4, 1);
        in_fringe++;
    }
    assert_true(in_fringe > 0);
}

/* A pillar's shadow from a dim blue lamp, where the bright lamp's beam has been cut. The floor's light is worked out at
 * its vertices, so it is made of tiles. */
TEST(a_dim_lamp_casts_the_sets_shadows_outside_the_bright_ones_beam) {
    Frame *frame = lit_floor();
    frame->instance_count = 0;
    frame->studio.beams[0] = (Beam){{0, 0, 5}, .radius = 0.1f, .soft = 0.1f, .cut = 1};
    frame->studio.lights[frame->studio.light_count++] = (Light){PI / 2, radians(20), 0.1f, 0.1f, {2, 5, 20}, 0};
    for (int row = -1; row <= 1; row++)
        frame_add(frame, NULL, cube_model(), 0, (Affine){mat3_scaling(0.2f), {-0.5f, -0.1f, 0.7f * (float)row}});
    frame_add(frame, NULL, cube_model(), 0, (Affine){{{0.1f, 0, 0}, {0, 0.8f, 0}, {0, 0, 0.6f}}, {0.6f, 0.4f, 0}});
    const float open = light_at(frame, QUALITY_STANDARD, MIDDLE / 2, MIDDLE + 22, 1).z;
    assert_near(light_at(frame, QUALITY_TRUTH, MIDDLE / 2, MIDDLE + 22, 1).z / open, 1, 0.15);
    assert_between(light_at(frame, QUALITY_STANDARD, MIDDLE / 2, MIDDLE, 1).z / open, 0, 0.2);
}

TEST(an_imprint_darkens_sand_only_where_it_is) {
    Frame *frame = lit_floor();
    frame->materials[0].pattern = PATTERN_SAND, frame->materials[0].pattern_size = 0.002f;
    float left = light_at(frame, QUALITY_STANDARD, 16, 16, 4).y, right = light_at(frame, QUALITY_STANDARD, 48, 16, 4).y;
    frame->imprint.reach = 1, frame->imprint.depth = 0.01f;
    for (int z = 0; z < IMPRINT_SIZE / 2; z++) memset(frame->imprint.texels[z], 255, IMPRINT_SIZE / 2);
    assert_between(light_at(frame, QUALITY_STANDARD, 16, 16, 4).y / left, 0.5, 0.8);
    assert_near(light_at(frame, QUALITY_STANDARD, 48, 16, 4).y / right, 1, 1e-5);
}

/* A hazy ball as thick as a limb, lit from this far round from the camera. */
static Frame *hazy_ball(float degrees) {
    const float radius = 0.15f;
    Frame *frame = bare_frame(0.001f);
    frame->camera.spread *= 4 * radius;
    frame->studio.lights[frame->studio.light_count++] = (Light){radians(degrees), 0.3f, 0.5f, 0.5f, vec3_all(10), 0};
    frame->materials[0] = plain_candy(vec3(0.8f, 6, 19), 1.4f);
    frame->materials[0].haze = 1;
    frame_add(frame, NULL, ball_model(), 0, (Affine){mat3_scaling(2 * radius), {0, 1, 0}});
    frame->stand_ins[frame->stand_in_count++] = (StandIn){{{0, 1, 0, radius}}, 1, {5, 11, 16}};
    return frame;
}

TEST(haze_glows_as_the_path_tracer_has_it) {
    for (int degrees = 0; degrees <= 120; degrees += 60) {
        Frame *frame = hazy_ball((float)degrees);
        Vec3 truth = light_at(frame, QUALITY_TRUTH, MIDDLE, MIDDLE, 6);
        Vec3 fast = light_at(frame, QUALITY_STANDARD, MIDDLE, MIDDLE, 6);
        assert_near(fast.x / truth.x, 1, 0.25);
        assert_near(fast.y / truth.y, 1, 0.35);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_cover_their_areas),
        cmocka_unit_test(a_mark_stretches_with_its_surface),
        cmocka_unit_test(a_mark_within_another_is_cut_to_it),
        cmocka_unit_test(a_pattern_too_fine_for_the_pixels_fades_and_so_cannot_shimmer),
        cmocka_unit_test(a_beam_keeps_the_light_inside_it_and_cuts_the_rest),
        cmocka_unit_test(a_stand_in_casts_a_coloured_shadow_away_from_the_lamp),
        cmocka_unit_test(an_imprint_darkens_sand_only_where_it_is),
        cmocka_unit_test(haze_glows_as_the_path_tracer_has_it),
        cmocka_unit_test(a_shadow_of_candy_has_no_fringe_that_is_more_coloured_than_dark),
        cmocka_unit_test(a_dim_lamp_casts_the_sets_shadows_outside_the_bright_ones_beam)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
