#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "random.h"
#include "scenes.h"

enum { SIDE = 96, MIDDLE = SIDE / 2 };

static const Vec3 WHITE = {1, 1, 1};

/* A dark wall that fills the left half of the picture, with its face at z = 0. */
static Frame *frame_with_wall(float radiance) {
    Frame *frame = frame_in_even_light(radiance);
    Affine pose = affine_translation(vec3(-2, 1, -0.1f));
    pose.linear = (Mat3){{4, 0, 0}, {0, 4, 0}, {0, 0, 0.2f}};
    frame_add(frame, NULL, cube_model(), 0, pose);
    return frame;
}

static Shot shoot_at(const Frame *frame, Quality quality) {
    RenderDef def = def_of(quality, SIDE, SIDE);
    def.samples = 2;
    return shoot(frame, def);
}

static double total_light(Shot shot) {
    double sum = 0;
    for (int i = 0; i < shot.width * shot.height; i++) sum += shot.linear[4 * i];
    return sum;
}

TEST(surface_hides_the_sprite_behind_it_at_every_rung) {
    Frame *frame = frame_with_wall(0);
    Sprite through = sprite_line(vec3(-1, 0.5f, -1), vec3(1, 0.5f, -1), 0.1f, WHITE);
    through.on_top = true;
    overlay_add_sprite(&frame->overlay, sprite_line(vec3(-1, 1.5f, 1), vec3(1, 1.5f, 1), 0.1f, WHITE));
    overlay_add_sprite(&frame->overlay, sprite_line(vec3(-1, 1, -1), vec3(1, 1, -1), 0.1f, WHITE));
    overlay_add_sprite(&frame->overlay, through);
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_TRUTH; quality++) {
        Shot shot = shoot_at(frame, quality);
        assert_near(shot_light(shot, SIDE / 4, SIDE / 4, 1).x, 1, 0.01);
        assert_near(shot_light(shot, SIDE / 4, MIDDLE, 1).x, 0, 0.01);
        assert_near(shot_light(shot, 3 * SIDE / 4, MIDDLE, 1).x, 1, 0.01);
        assert_near(shot_light(shot, SIDE / 4, 3 * SIDE / 4, 1).x, 1, 0.01);
        shot_free(shot);
    }
}

TEST(nearer_sprite_covers_the_farther_whatever_their_order) {
    Frame *frame = frame_in_even_light(0);
    overlay_add_sprite(&frame->overlay, sprite_line(vec3(0, 1, 1), vec3(0, 1, 1), 0.3f, vec3(1, 0, 0)));
    overlay_add_sprite(&frame->overlay, sprite_line(vec3(0, 1, -1), vec3(0, 1, -1), 0.3f, vec3(0, 1, 0)));
    Shot shot = shoot_at(frame, QUALITY_DRAFT);
    assert_near(shot_light(shot, MIDDLE, MIDDLE, 2).x, 1, 0.001);
    assert_near(shot_light(shot, MIDDLE, MIDDLE, 2).y, 0, 0.001);
    shot_free(shot);
}

TEST(sprite_out_of_focus_spreads_and_keeps_its_light) {
    Frame *frame = frame_in_even_light(0);
    overlay_add_sprite(&frame->overlay, sprite_line(vec3(0, 1, 0), vec3(0, 1, 0), 0.08f, WHITE));
    Shot sharp = shoot_at(frame, QUALITY_STANDARD);
    frame->camera.focus /= 2;
    frame->camera.lens_radius = 0.25f;
    Shot soft = shoot_at(frame, QUALITY_STANDARD);
    assert_between(shot_light(soft, MIDDLE, MIDDLE, 1).x, 0.02, 0.2);
    assert_near(total_light(soft) / total_light(sharp), 1, 0.1);
    shot_free(sharp), shot_free(soft);
}

TEST(bloom_spreads_only_the_light_above_white) {
    for (int bright = 0; bright < 2; bright++) {
        Frame *frame = frame_with_wall(bright ? 4 : 0.5f);
        Shot plain = shoot_at(frame, QUALITY_DRAFT);
        frame->overlay.bloom = 0.5f;
        Shot bloomed = shoot_at(frame, QUALITY_DRAFT);
        float gain = shot_light(bloomed, MIDDLE - 3, MIDDLE, 0).x - shot_light(plain, MIDDLE - 3, MIDDLE, 0).x;
        assert_between(gain, bright ? 0.1 : 0, bright ? 0.8 : 0);
        shot_free(plain), shot_free(bloomed);
    }
}

TEST(smear_blurs_an_edge_inside_its_ball_alone) {
    enum { LARGE = 400 };
    Frame *frame = frame_with_wall(1);
    overlay_add_smear(&frame->overlay, (Smear){vec3(0, 1, 0), 0.3f, vec3(0.03f, 0, 0)});
    Shot shot = shoot(frame, def_of(QUALITY_DRAFT, LARGE, LARGE));
    assert_between(shot_light(shot, LARGE / 2, LARGE / 2, 0).x, 0.4, 0.8);
    assert_near(shot_light(shot, LARGE / 2, LARGE / 8, 0).x, 1, 0.01);
    shot_free(shot);
}

/* Pixels along a row that are neither black nor white, and those that are white. */
static void count_row(Shot shot, int y, int *grey, int *white) {
    *grey = *white = 0;
    for (int x = 0; x < shot.width; x++) {
        int level = shot.rgba[4 * (y * shot.width + x)];
        *grey += level > 8 && level < 247;
        *white += level >= 247;
    }
}

TEST(letter_is_crisp_and_keeps_its_shape_at_any_size) {
    Frame *frame = frame_in_even_light(0);
    overlay_add_stamp(&frame->overlay, stamp_text(FACE_BLOCK, "h", 0.8f, 0, WHITE));
    const Glyph *glyph = font_glyph(FACE_BLOCK, 'H');
    for (int side = 64; side <= 1024; side *= 4) {
        Shot shot = shoot(frame, def_of(QUALITY_DRAFT, side, side));
        int grey, white;
        count_row(shot, side / 2, &grey, &white);
        assert_near(white + 0.5 * grey, 0.8 * side * (glyph->right - glyph->left) / FONT_UNITS, 1);
        count_row(shot, side / 4, &grey, &white);
        assert_between(grey, 0, 8);
        assert_between(white, 0.15 * side, 0.3 * side);
        shot_free(shot);
    }
}

TEST(stamp_is_placed_in_the_centred_square) {
    Frame *frame = frame_in_even_light(0);
    overlay_add_stamp(&frame->overlay, stamp_box(-0.25f, 0.25f, 0.25f, 0.25f, vec3(1, 0.5f, 0)));
    Shot shot = shoot(frame, def_of(QUALITY_DRAFT, 2 * SIDE, SIDE));
    assert_near(shot_levels(shot, SIDE / 4, SIDE / 4, SIDE / 10).x, 255, 0.5);
    assert_near(shot_levels(shot, SIDE / 4, SIDE / 4, SIDE / 10).y, 127.5, 0.5);
    assert_near(shot_levels(shot, MIDDLE, SIDE / 4, 2).x, 0, 1);
    shot_free(shot);
}

/* Some of it lies behind the camera, and some off the picture. */
static Frame *crowded_frame(void) {
    Frame *frame = frame_with_wall(0);
    Random random = random_stream(1, 0);
    for (int i = 0; i < MAX_SPRITES + 1; i++) {
        Vec3 from = vec3_scale(random_direction(&random), 2), way = random_direction(&random);
        Sprite sprite = sprite_line(from, vec3_mad(from, way, i % 50 ? 0.2f : 500), 0.002f * (float)(i % 40), way);
        sprite.light = vec3_mul(way, way);
        sprite.soft = random_unit(&random), sprite.ragged = (float)(i % 2), sprite.pattern = i % 1000;
        overlay_add_sprite(&frame->overlay, sprite);
        Stamp stamp = stamp_text((Face)(i % FACE_COUNT), i % 3 ? "Quiz 7! \xff" : "", 0.1f, 0, sprite.light);
        stamp.x = from.x, stamp.y = from.y, stamp.width = 0.3f, stamp.turn = from.z, stamp.shine = 1;
        overlay_add_stamp(&frame->overlay, stamp);
        overlay_add_smear(&frame->overlay, (Smear){vec3(0, 1, 0), 3, way});
    }
    frame->overlay.bloom = 0.3f, frame->overlay.grain = 0.1f;
    return frame;
}

static void assert_same(Shot a, Shot b) {
    assert_memory_equal(a.rgba, b.rgba, 4 * (size_t)a.width * (size_t)a.height);
    shot_free(a), shot_free(b);
}

TEST(overlay_has_the_same_bits_on_any_lanes_and_threads) {
    const Frame *frame = crowded_frame();
    RenderDef narrow = def_of(QUALITY_STANDARD, 203, 131), wide = narrow;
    narrow.isa = ISA_BASELINE, narrow.threads = 1;
    wide.isa = isa_best(), wide.threads = 3;
    assert_same(shoot(frame, narrow), shoot(frame, wide));
}

TEST(passes_and_cut_outs_leave_the_overlay_out) {
    RenderDef defs[] = {def_of(QUALITY_DRAFT, SIDE, SIDE), def_of(QUALITY_DRAFT, SIDE, SIDE)};
    defs[0].pass = PASS_DEPTH;
    defs[1].background = BACKGROUND_TRANSPARENT;
    for (int i = 0; i < 2; i++) {
        Shot crowded = shoot(crowded_frame(), defs[i]);
        assert_same(crowded, shoot(frame_with_wall(0), defs[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(surface_hides_the_sprite_behind_it_at_every_rung),
        cmocka_unit_test(nearer_sprite_covers_the_farther_whatever_their_order),
        cmocka_unit_test(sprite_out_of_focus_spreads_and_keeps_its_light),
        cmocka_unit_test(bloom_spreads_only_the_light_above_white),
        cmocka_unit_test(smear_blurs_an_edge_inside_its_ball_alone),
        cmocka_unit_test(letter_is_crisp_and_keeps_its_shape_at_any_size),
        cmocka_unit_test(stamp_is_placed_in_the_centred_square),
        cmocka_unit_test(overlay_has_the_same_bits_on_any_lanes_and_threads),
        cmocka_unit_test(passes_and_cut_outs_leave_the_overlay_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
