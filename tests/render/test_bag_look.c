/* What the bag's picture must show. Each measure is of a frozen pose, with and without the thing in question. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bag/look.h"
#include "check.h"
#include "scenes.h"

enum { SIDE = 160, PIXELS = SIDE * SIDE };

static const double STANDING = 0.7; /* seconds into the demo */
static const Orbit NEAR = {0, 0, 1.25f};

static Frame *standing(const char *setting) {
    return toy_frame("bag", STANDING, NEAR, (const char *[]){setting, NULL});
}
static Candy *candy_of(Frame *frame) { return &frame->materials[BAG_MATERIAL_CANDY].candy; }
static Shot picture(const Frame *frame) { return shoot(frame, def_of(QUALITY_STANDARD, SIDE, SIDE)); }
static Vec3 levels(Shot shot, int pixel) { return shot_levels(shot, pixel % SIDE, pixel / SIDE, 0); }
static float luma(Vec3 c) { return vec3_dot(c, vec3(0.2126f, 0.7152f, 0.0722f)); }
static float change(Shot a, Shot b, int pixel) { return vec3_distance(levels(a, pixel), levels(b, pixel)); }

/* The share of each pixel that is candy; it lasts until the next call. */
static const float *candy_mask(const Frame *frame) {
    static float mask[PIXELS];
    RenderDef def = def_of(QUALITY_STANDARD, SIDE, SIDE);
    def.pass = PASS_CANDY;
    Shot shot = shoot(frame, def);
    for (int i = 0; i < PIXELS; i++) mask[i] = shot_light(shot, i % SIDE, i / SIDE, 0).x;
    shot_free(shot);
    return mask;
}

static int pixel_of(const Frame *frame, Vec3 point) {
    Vec3 at = camera_project(&frame->camera, point);
    return (int)(at.y * SIDE) * SIDE + (int)(at.x * SIDE);
}

/* Where a point of a bear's rest surface is now. */
static Vec3 point_on(const Frame *frame, int bear, Vec3 rest) {
    const Mesh *mesh = frame->instances[bear].model->level[DETAIL_FINE];
    const Vertex *nearest = mesh->vertices;
    for (const Vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        if (vec3_distance(v->rest, rest) < vec3_distance(nearest->rest, rest)) nearest = v;
    return nearest->position;
}

/* Means over the candy. */
typedef struct {
    Vec3 colour;
    float saturation, dark;
} Survey;

static Survey survey(const Frame *frame, Quality quality, const float *mask) {
    Shot shot = shoot(frame, def_of(quality, SIDE, SIDE));
    Survey sum = {0};
    float count = 0;
    for (int i = 0; i < PIXELS; i++) {
        if (mask[i] < 0.5f) continue;
        Tone tone = tone_of(levels(shot, i));
        sum = (Survey){vec3_add(sum.colour, levels(shot, i)), sum.saturation + tone.saturation,
                       sum.dark + (tone.value < DARK_VALUE ? 1.0f : 0)};
        count++;
    }
    shot_free(shot);
    return (Survey){vec3_scale(sum.colour, 1 / count), sum.saturation / count, sum.dark / count};
}

TEST(candy_is_saturated_with_no_dark_core) {
    const Frame *frame = toy_frame("bag", 2, ORBIT_NONE, (const char *[]){"bears=12", NULL});
    const float *mask = candy_mask(frame);
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        Survey s = survey(frame, quality, mask);
        assert_between(s.saturation, 0.7, 1);
        assert_between(s.dark, 0, 0.01);
    }
}

TEST(each_flavour_keeps_to_its_band_of_hue_and_luminance) {
    const struct {
        float hue[2], luma[2];
    } bands[FLAVOUR_MIXED] = {[FLAVOUR_CHERRY] = {{-12, 6}, {55, 100}},
                              [FLAVOUR_ORANGE] = {{16, 36}, {115, 170}},
                              [FLAVOUR_LEMON] = {{44, 60}, {170, 220}},
                              [FLAVOUR_LIME] = {{85, 125}, {130, 185}},
                              [FLAVOUR_GRAPE] = {{268, 305}, {55, 110}}};
    Frame *frame = standing(NULL);
    const float *mask = candy_mask(frame);
    for (BagFlavour flavour = 0; flavour < FLAVOUR_MIXED; flavour++) {
        for (int bear = 0; bear < 4; bear++) frame->instances[bear].absorption = bag_colours_of(flavour).absorption[0];
        Survey s = survey(frame, QUALITY_STANDARD, mask);
        assert_between(tone_of(s.colour).hue, bands[flavour].hue[0], bands[flavour].hue[1]);
        assert_between(luma(s.colour), bands[flavour].luma[0], bands[flavour].luma[1]);
        assert_between(s.saturation, 0.7, 1);
        assert_between(s.dark, 0, 0.01);
    }
}

TEST(shadows_tint_the_table_at_the_feet_and_leave_the_candy_alone) {
    Frame *frame = standing("colours=lime");
    const float *mask = candy_mask(frame);
    Shot with = picture(frame);
    for (int bear = 0; bear < 4; bear++) frame->instances[bear].shadowless = true;
    Shot without = picture(frame);
    Vec3 feet = {0}, middle = {0};
    float tinted = 0, head_change = 0;
    for (int bear = 0; bear < 4; bear++) {
        feet = vec3_mad(feet, camera_project(&frame->camera, point_on(frame, bear, vec3(0, 0, 0))), SIDE / 4.0f);
        head_change += change(with, without, pixel_of(frame, point_on(frame, bear, vec3(0, 0.44f, 0.08f)))) / 4;
    }
    for (int i = 0; i < PIXELS; i++) {
        Vec3 lost = vec3_sub(levels(without, i), levels(with, i));
        if (mask[i] > 0 || lost.z - lost.y < 12) continue;
        int x = i % SIDE, y = i / SIDE;
        middle = vec3_add(middle, vec3((float)x, (float)y, 0));
        tinted++;
    }
    assert_between(tinted / PIXELS, 0.015, 0.15);
    assert_between(hypotf(middle.x / tinted - feet.x, middle.y / tinted - feet.y) / SIDE, 0, 0.08);
    assert_between(head_change, 0, 6);
    shot_free(with), shot_free(without);
}

TEST(eyes_show_from_the_default_camera) {
    Frame *frame = toy_frame("bag", STANDING, ORBIT_NONE, NULL);
    for (Quality quality = QUALITY_DRAFT; quality <= QUALITY_STANDARD; quality++) {
        Shot shot = shoot(frame, def_of(quality, 2 * SIDE, 2 * SIDE));
        for (int eye = 0; eye < 8; eye++) {
            float shown[2];
            for (int brow = 0; brow < 2; brow++) {
                Vec3 rest = vec3(eye % 2 ? 0.046f : -0.046f, brow ? 0.43f : 0.397f, brow ? 0.07f : 0.09f);
                Vec3 at = vec3_scale(camera_project(&frame->camera, point_on(frame, eye / 2, rest)), 2 * SIDE);
                shown[brow] = luma(shot_levels(shot, (int)at.x, (int)at.y, 1));
            }
            assert_between(shown[0] / shown[1], 0, 0.8);
        }
        shot_free(shot);
    }
}

/* One bear's forehead and face fill the picture, from this far round. */
static Frame *close_up(float yaw, const char *setting) {
    Frame *frame = toy_frame("bag", 0, ORBIT_NONE, (const char *[]){"bears=1", setting, NULL});
    Box box = mesh_bounds(frame->instances[0].model->level[DETAIL_FINE]);
    frame->camera.target = vec3(box_centre(box).x, box.high.y - 0.1f, box_centre(box).z);
    frame->camera.azimuth = frame->studio.turn = radians(yaw);
    frame->camera.spread = 0.1f / frame->camera.distance;
    frame->camera.lens_radius = 0;
    return frame;
}

TEST(highlight_is_wide) {
    Shot shot = picture(close_up(0, "colours=cherry"));
    float pale = 0;
    for (int i = 0; i < PIXELS / 2; i++)
        pale += levels(shot, i).y > 150 && abs(i % SIDE - SIDE / 2) < SIDE / 4 && i > PIXELS / 5 ? 1.0f : 0;
    assert_between(pale / PIXELS, 0.006, 0.05);
    shot_free(shot);
}

/* The mean squared difference between pixels `apart` in a row, and in a column, over the picture's middle. Each is
 * capped, so that the edge of a highlight does not pass for grain. */
static Vec3 texture(Shot shot, int apart) {
    const float MOST = 16 * 16;
    Vec3 sum = {0};
    for (int y = SIDE / 3; y < SIDE * 2 / 3; y++)
        for (int x = SIDE / 3; x < SIDE * 2 / 3; x++) {
            int i = y * SIDE + x;
            sum.x += min_f(square_f(levels(shot, i + apart).y - levels(shot, i).y), MOST);
            sum.y += min_f(square_f(levels(shot, i + apart * SIDE).y - levels(shot, i).y), MOST);
        }
    return vec3_scale(sum, 9.0f / PIXELS);
}

/* From behind, and across the mould's seam on each side. */
TEST(sugar_has_one_round_grain_all_over) {
    for (int yaw = 90; yaw <= 270; yaw += 90) {
        Frame *frame = close_up((float)yaw, "colours=cherry");
        Shot sugared = picture(frame);
        candy_of(frame)->sugar = 0;
        Shot plain = picture(frame);
        Vec3 fine = texture(sugared, 1), coarse = texture(sugared, 6);
        assert_between(fine.y / texture(plain, 1).y, 2, 1000);
        assert_between(fine.x / fine.y, 0.85, 1.4);
        assert_between(fine.y / coarse.y, 0.2, 0.7);
        shot_free(sugared), shot_free(plain);
    }
}

static float share_changed(Shot a, const Frame *frame, const float *mask) {
    Shot b = picture(frame);
    float changed = 0, all = 0;
    for (int i = 0; i < PIXELS; i++) all += mask[i], changed += change(a, b, i) > 10 ? mask[i] : 0;
    shot_free(b);
    return changed / all;
}

TEST(every_light_shows_in_the_candy_and_so_does_refraction) {
    Frame *frame = standing(NULL);
    const float *mask = candy_mask(frame);
    Shot all = picture(frame);
    for (Light *light = frame->studio.lights; light < frame->studio.lights + frame->studio.light_count; light++) {
        Light lit = *light;
        light->radiance = vec3_all(1e-3f);
        assert_between(share_changed(all, frame, mask), 0.03, 1);
        *light = lit;
    }
    assert_between(share_changed(all, standing("flat=on"), mask), 0.5, 1);
    shot_free(all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(candy_is_saturated_with_no_dark_core),
        cmocka_unit_test(each_flavour_keeps_to_its_band_of_hue_and_luminance),
        cmocka_unit_test(shadows_tint_the_table_at_the_feet_and_leave_the_candy_alone),
        cmocka_unit_test(eyes_show_from_the_default_camera),
        cmocka_unit_test(highlight_is_wide),
        cmocka_unit_test(sugar_has_one_round_grain_all_over),
        cmocka_unit_test(every_light_shows_in_the_candy_and_so_does_refraction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
