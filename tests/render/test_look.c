/* What the bear's picture must show. These catch a washed-out or grey picture; the goldens catch the rest. */
#include <stdio.h>
#include <stdlib.h>

#include "check.h"
#include "colour.h"
#include "scenes.h"
#include "shade/tone.h"

enum { SIDE = 216, HUES = 6, RED = 0, YELLOW = 2, GREEN, BLUE, PURPLE };

static int band_of(Tone tone) {
    const float starts[HUES] = {-15, 12, 40, 70, 170, 250};
    int band = PURPLE;
    for (int i = 0; i < HUES; i++)
        if (tone.hue >= starts[i]) band = i;
    return band;
}

/* Shares of the candy's area. */
typedef struct {
    float saturation, value, dark, bands[HUES], shadow[HUES];
} Survey;

static Survey survey_with(const Frame *frame, RenderDef def) {
    Shot shot = shoot(frame, def);
    def.pass = PASS_CANDY;
    Shot mask = shoot(frame, def);
    float each = 1 / (shot_light(mask, SIDE / 2, SIDE / 2, SIDE / 2 - 1).x * square_f(SIDE - 1));
    Survey s = {0};
    for (int y = 2; y < SIDE - 2; y++) {
        for (int x = 2; x < SIDE - 2; x++) {
            Tone tone = tone_of(shot_levels(shot, x, y, 0));
            if (shot_light(mask, x, y, 0).x > 0) {
                s.saturation += tone.saturation * each, s.value += tone.value * each;
                s.dark += tone.value < DARK_VALUE ? each : 0;
                s.bands[band_of(tone)] += tone.saturation > 0.5f ? each : 0;
            } else if (y > SIDE / 2 && tone.saturation > 0.2f && shot_light(mask, x, y, 1).x == 0) {
                s.shadow[band_of(tone)] += each;
            }
        }
    }
    shot_free(shot), shot_free(mask);
    return s;
}

static Survey survey(const Frame *frame, Quality quality) { return survey_with(frame, def_of(quality, SIDE, SIDE)); }

TEST(candy_is_juicy_with_six_bands_from_every_side) {
    for (int yaw = 0; yaw < 360; yaw += 90) {
        Survey s = survey(demo_frame(0, (Orbit){(float)yaw, 0, 1}, NULL), QUALITY_STANDARD);
        assert_between(s.saturation, 0.72, 1);
        assert_between(s.value, 0.72, 1);
        assert_between(s.dark, 0, 0.01);
        for (int hue = 0; hue < HUES; hue++) assert_between(s.bands[hue], 0.06, 0.4);
    }
}

TEST(shadow_is_a_rainbow_only_with_the_lock) {
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        Survey s = survey(demo_frame(0, ORBIT_NONE, NULL), quality);
        for (int hue = GREEN; hue <= PURPLE; hue++) assert_between(s.shadow[hue], 0.015, 1);
        assert_between(s.shadow[RED], 0.003, 1);
        assert_between(s.shadow[YELLOW], 0.015, 1);
    }
    Survey plain = survey(demo_frame(0, ORBIT_NONE, (const char *[]){"shadow-lock=off", NULL}), QUALITY_STANDARD);
    assert_between(plain.shadow[BLUE] + plain.shadow[PURPLE], 0, 0.005);
}

TEST(a_hasty_draft_keeps_the_rainbow_shadow) {
    RenderDef def = def_of(QUALITY_DRAFT, SIDE, SIDE);
    def.hasty = true;
    Survey s = survey_with(demo_frame(0, ORBIT_NONE, NULL), def);
    for (int hue = YELLOW; hue <= PURPLE; hue++) assert_between(s.shadow[hue], 0.015, 1);
}

static void assert_shows(Shot shot, int x, int y, int radius, uint32_t colour, float levels) {
    Vec3 shown = shot_levels(shot, x * shot.width / 1080, y * shot.height / 1080, radius),
         wanted = vec3_scale(colour_unpack(colour), 255);
    assert_near(shown.x, wanted.x, levels);
    assert_near(shown.y, wanted.y, levels);
    assert_near(shown.z, wanted.z, levels);
}

TEST(users_colours_show_as_asked) {
    const uint32_t colours[][3] = {
        {0x20b0a0, 0x6080c0, 0xe0c0a0}, {0xe05090, 0xd0d0d0, 0x808890}, {0xf0a020, 0xb0c8b0, 0xc8c8c8}};
    for (int i = 0; i < 3; i++) {
        const char *const names[3] = {"colours", "backdrop", "tray"};
        char settings[3][32];
        for (int k = 0; k < 3; k++)
            snprintf(settings[k], sizeof settings[k], "%s=#%06x", names[k], (unsigned)colours[i][k]);
        Shot shot = shoot(demo_frame(0, ORBIT_NONE, (const char *[]){settings[0], settings[1], settings[2], NULL}),
                          def_of(QUALITY_STANDARD, SIDE, SIDE));
        assert_shows(shot, 540, 640, 10, colours[i][0], 24);
        assert_shows(shot, 220, 300, 4, colours[i][1], 8);
        assert_shows(shot, 830, 830, 4, colours[i][2], 10);
        shot_free(shot);
    }
}

/* The colours are those of an outside path tracer's picture of the plain look, 1080 pixels wide. A narrow camera is
 * aimed at each in turn; the vignette is too slight to matter this near the middle. */
TEST(truth_matches_an_outside_path_tracer) {
    const struct {
        float x, y;
        uint32_t colour;
    } spots[] = {{650, 790, 0xe71d19}, {530, 700, 0xfd6c14}, {530, 600, 0xd8bf10}, {545, 510, 0x1ea101},
                 {570, 385, 0x1f8dd7}, {535, 255, 0x701ca9}, {540, 110, 0xe4d3be}, {800, 800, 0xc3b7ae}};
    Frame *frame = demo_frame(0, ORBIT_NONE, (const char *[]){"shadow-lock=off", NULL});
    const Camera whole = frame->camera;
    RenderDef def = def_of(QUALITY_TRUTH, 33, 33);
    def.samples = 32; /* noise is then under a level */
    Rig rig = rig_create(def);
    for (int i = 0; i < 8; i++) {
        Ray ray = camera_ray(&whole, spots[i].x / 1080, spots[i].y / 1080);
        frame->camera.target = vec3_mad(ray.origin, ray.direction, whole.distance);
        frame->camera.azimuth = atan2_f(-ray.direction.x, -ray.direction.z);
        frame->camera.elevation = acos_f(ray.direction.y) - PI / 2;
        frame->camera.spread = whole.spread * 9 / 1080;
        Shot shot = rig_shoot(&rig, frame);
        Vec3 shown = v3_lane(tone_map(v3_splat(shot_light(shot, 16, 16, 16))), 0);
        Vec3 error = vec3_scale(vec3_sub(shown, colour_unpack(spots[i].colour)), 255);
        assert_between(max_f(vec3_largest(error), vec3_largest(vec3_neg(error))), 0, 12);
        shot_free(shot);
    }
    free(rig.arena.base);
}

TEST(cut_out_keeps_the_candy_and_its_coloured_shadow) {
    RenderDef def = def_of(QUALITY_STANDARD, SIDE, SIDE);
    def.background = BACKGROUND_TRANSPARENT;
    Shot shot = shoot(demo_frame(0, ORBIT_NONE, NULL), def);
    const uint8_t *spout = shot.rgba + (size_t)4 * (3 * SIDE + SIDE / 2),
                  *belly = shot.rgba + (size_t)4 * (125 * SIDE + SIDE / 2);
    const uint8_t *shadow = shot.rgba + (size_t)4 * (174 * SIDE + 54);
    assert_int_equal(spout[3], 0);
    assert_int_equal(belly[3], 255);
    assert_between(shadow[3], 30, 200);
    assert_between(shadow[2] - shadow[0], 60, 255); /* the head's, so blue */
    shot_free(shot);
}

TEST(cut_out_keeps_a_matte_thing_only_if_it_is_worn) {
    Frame *frame = frame_in_even_light(1);
    frame->materials[0] = (Material){.kind = MATERIAL_MATTE, .colour = vec3_all(0.5f), .ior = 1.4f, .roughness = 1};
    Instance *cube = frame_add(frame, NULL, cube_model(), 0, (Affine){mat3_scaling(0.7f), {0, 1, 0}});
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_TRUTH; quality++) {
        for (int worn = 0; worn < 2; worn++) {
            RenderDef def = def_of(quality, 15, 15);
            def.background = BACKGROUND_TRANSPARENT, def.samples = 2;
            cube->worn = worn;
            Shot shot = shoot(frame, def);
            assert_int_equal(shot.rgba[4 * (7 * 15 + 7) + 3], 255 * worn);
            shot_free(shot);
        }
    }
}

TEST(passes_measure_a_cube) {
    Frame *frame = frame_in_even_light(1);
    frame->materials[0] = plain_candy(vec3_all(1), 1.4f);
    frame_add(frame, NULL, cube_model(), 0, (Affine){mat3_scaling(0.7f), {0, 1, 0}});
    const float expected[] = {[PASS_CANDY] = 1, [PASS_THICKNESS] = 0.7f, [PASS_DEPTH] = 19.65f, [PASS_NORMAL] = 1};
    for (Pass pass = PASS_CANDY; pass <= PASS_NORMAL; pass++) {
        RenderDef def = def_of(QUALITY_DRAFT, 15, 15);
        def.pass = pass;
        Shot shot = shoot(frame, def);
        assert_near(shot_light(shot, 7, 7, 0).z, expected[pass], 1e-3);
        assert_near(shot_light(shot, 0, 0, 0).z, 0, 0);
        shot_free(shot);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(candy_is_juicy_with_six_bands_from_every_side),
        cmocka_unit_test(shadow_is_a_rainbow_only_with_the_lock),
        cmocka_unit_test(a_hasty_draft_keeps_the_rainbow_shadow),
        cmocka_unit_test(users_colours_show_as_asked),
        cmocka_unit_test(truth_matches_an_outside_path_tracer),
        cmocka_unit_test(cut_out_keeps_the_candy_and_its_coloured_shadow),
        cmocka_unit_test(cut_out_keeps_a_matte_thing_only_if_it_is_worn),
        cmocka_unit_test(passes_measure_a_cube),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
