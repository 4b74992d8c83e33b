/* What is round a piece of candy decides how much light there is for it to scatter. */
#include "check.h"
#include "scenes.h"

enum { SIDE = 32 };

/* A cloudy ball in the middle of the picture, with a lamp above it. */
static Frame *cloudy_ball(float room, float lamp) {
    Frame *frame = frame_in_even_light(room);
    frame->studio.lights[frame->studio.light_count++] = (Light){PI, radians(55), 0.3f, 0.3f, vec3_all(lamp), 0};
    frame->materials[0] = plain_candy(vec3_all(0.1f), 1.4f);
    frame->materials[0].roughness = 0.16f;
    frame->materials[0].candy.inner_roughness = 0.21f;
    frame->materials[0].candy.scattering = 0.8f, frame->materials[0].candy.anisotropy = 0.6f;
    frame_add(frame, NULL, ball_model(), 0, (Affine){mat3_scaling(0.6f), {0, 1, 0}});
    return frame;
}

static float glow_of(const Frame *frame, Quality quality) {
    RenderDef def = def_of(quality, SIDE, SIDE);
    def.samples = 128;
    Shot shot = shoot(frame, def);
    float light = shot_light(shot, SIDE / 2, SIDE / 2, 1).y;
    shot_free(shot);
    return light;
}

TEST(in_a_dark_room_the_lamps_make_the_bear_glow_as_the_path_tracer_has_it) {
    Frame *frame = demo_frame(0, (Orbit){0, 0, 1}, (const char *[]){"backdrop=#202020", "tray=#202020", NULL});
    float truth = glow_of(frame, QUALITY_TRUTH);
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++)
        assert_near(glow_of(frame, quality) / truth, 1, 0.3);
}

TEST(scenery_casts_no_shadow_on_candy) {
    Frame *frame = cloudy_ball(0.001f, 50);
    float open = glow_of(frame, QUALITY_TRUTH);
    Instance *roof = frame_add(frame, NULL, cube_model(), 1, (Affine){{{9, 0, 0}, {0, 0.1f, 0}, {0, 0, 9}}, {0, 3, 0}});
    assert_near(glow_of(frame, QUALITY_TRUTH) / open, 0, 0.05);
    roof->shadowless = true;
    assert_near(glow_of(frame, QUALITY_TRUTH) / open, 1, 0.15);
}

TEST(candy_outside_a_beam_is_dark) {
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        Frame *frame = cloudy_ball(0.001f, 50);
        frame->studio.beams[0] = (Beam){{0, 1, 0}, 1, 0.1f, 0.9f, 0};
        float inside = glow_of(frame, quality);
        frame->studio.beams[0].through.x = 3;
        assert_near(glow_of(frame, quality) / inside, 0.1, 0.02);
    }
}

/* Two dark balls, which the camera sees neither through the cloudy one nor in it. */
static Frame *with_neighbours(Frame *frame) {
    frame->materials[1] = plain_candy(vec3_all(30), 1.4f);
    frame_add(frame, NULL, ball_model(), 1, (Affine){mat3_scaling(0.8f), {0, 1.6f, -0.45f}});
    frame_add(frame, NULL, ball_model(), 1, (Affine){mat3_scaling(0.8f), {0.72f, 1, 0}});
    return frame;
}

TEST(neighbours_shade_candy_from_the_lamps_and_from_the_room) {
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        float lit = glow_of(cloudy_ball(0.001f, 50), quality), in_room = glow_of(cloudy_ball(1, 0), quality);
        assert_between(glow_of(with_neighbours(cloudy_ball(0.001f, 50)), quality) / lit, 0, 0.6);
        assert_between(glow_of(with_neighbours(cloudy_ball(1, 0)), quality) / in_room, 0.5, 0.9);
    }
}

/* The green of the cloudy ball, as sweets are drawn in a draft, with a red ball near it. */
static float green_with_red_ball(Vec3 place) {
    Frame *frame = cloudy_ball(1, 0);
    frame->materials[0].candy.sweet = SWEET_SMALL_BEAR;
    frame->materials[1] = plain_candy(vec3(0, 30, 30), 1.4f);
    frame_add(frame, NULL, ball_model(), 1, (Affine){mat3_scaling(1.2f), place});
    return glow_of(frame, QUALITY_DRAFT);
}

TEST(in_a_draft_candy_behind_shows_through_more_than_candy_beside) {
    assert_between(green_with_red_ball(vec3(0, 1, -1)) / green_with_red_ball(vec3(1, 1, 0)), 0, 0.8);
}

/* In a draft, the share of the green that is left at a pixel of clear candy once a small red ball is put behind it. */
static float green_left(Vec3 ball, int x) {
    Frame *frame = frame_in_even_light(1);
    frame->materials[0] = plain_candy(vec3_all(0.1f), 1.05f);
    frame->materials[0].candy.sweet = SWEET_SMALL_BEAR;
    frame->materials[1] = plain_candy(vec3(0, 30, 30), 1.4f);
    frame_add(frame, NULL, ball_model(), 0, (Affine){mat3_scaling(1.8f), {0, 1, 0}});
    Shot alone = shoot(frame, def_of(QUALITY_DRAFT, SIDE, SIDE));
    frame_add(frame, NULL, ball_model(), 1, (Affine){mat3_scaling(0.4f), ball});
    Shot with_ball = shoot(frame, def_of(QUALITY_DRAFT, SIDE, SIDE));
    const float left = shot_light(with_ball, x, SIDE / 2, 0).y / shot_light(alone, x, SIDE / 2, 0).y;
    shot_free(alone), shot_free(with_ball);
    return left;
}

TEST(in_a_draft_candy_shows_through_only_the_part_that_it_lies_behind) {
    const int left = SIDE / 2 - 7, right = SIDE / 2 + 6;
    const Vec3 behind_right = {0.4f, 1, -1.05f};
    assert_between(green_left(behind_right, right), 0, 0.6);
    assert_near(green_left(behind_right, left), 1, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_dark_room_the_lamps_make_the_bear_glow_as_the_path_tracer_has_it),
        cmocka_unit_test(scenery_casts_no_shadow_on_candy),
        cmocka_unit_test(candy_outside_a_beam_is_dark),
        cmocka_unit_test(neighbours_shade_candy_from_the_lamps_and_from_the_room),
        cmocka_unit_test(in_a_draft_candy_behind_shows_through_more_than_candy_beside),
        cmocka_unit_test(in_a_draft_candy_shows_through_only_the_part_that_it_lies_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
