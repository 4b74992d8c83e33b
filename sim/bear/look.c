#include "bear/look.h"

#include "candy/bear_mould.h"
#include "candy/gummy.h"
#include "colour.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))
#define NO_TINT                                                                                                        \
    { 1, 1, 1 }

static const Band RAINBOW[BEAR_BANDS] = {
    {0.150f, {1, 17, 17}, NO_TINT},      {0.290f, {0.03f, 3.4f, 18}, NO_TINT}, {0.440f, {0.02f, 0.3f, 17}, NO_TINT},
    {0.610f, {7.5f, 1.1f, 12}, NO_TINT}, {0.845f, {12, 2.5f, 0.05f}, NO_TINT}, {1, {1.2f, 14, 1}, {0.37f, 0.7f, 1}},
};
/* Without the shadow lock the look is the plain one, whose purple loses more red with depth and turns indigo. */
static const Band PLAIN_PURPLE = {1, {2.2f, 14, 0.4f}, {0.42f, 0.7f, 1}};
static const uint32_t PASTEL[BEAR_BANDS] = {0xe6788c, 0xeba070, 0xe0cf70, 0x7cc88c, 0x70b0e0, 0xa882d8};
static const uint32_t SOUR[BEAR_BANDS] = {0xdc1238, 0xe6d20f, 0x72cc12, 0xe0164e, 0x8ad616, 0x8424b4};

/* Red, orange, yellow, green and clear, per world unit. */
static const Vec3 FLAVOURS[] = {{4, 85, 85}, {0.4f, 21, 100}, {0.3f, 4, 95}, {45, 6, 70}, {0.4f, 1.2f, 4.5f}};
static const float FLAVOUR_VARIATION = 0.15f, RAINBOW_FLAVOUR = 6;
enum { RAINBOW_ONE_IN = 25 };

/* Radiance that the tray shows for each unit of albedo, and that its glaze adds. */
static const Vec3 TRAY_LIGHT = {1.93f, 1.97f, 2.05f}, TRAY_SHEEN = {0.04f, 0.03f, 0.025f};

/* See Candy. A higher lock gives purple more of the shadow, and a lower one red. Any more bending mixes the bands. */
static const float SHADOW_LOCK = 0.74f, SHADOW_IOR = 1.02f, SHADOW_DEPTH = 0.75f, SHADOW_GAIN = 1.05f;
/* A darker tray holds more of the rainbow shadow's colour. */
static const float TRAY_DIMMING = 0.92f;

BearLook bear_look_defaults(void) {
    BearLook look = {.wall = {0.74f, 0.43f, 0.30f},
                     .glow = {1.15f, 0.93f, 0.72f},
                     .tray = {0.35f, 0.315f, 0.275f},
                     .shadow_lock = 1};
    bear_look_set_palette(&look, PALETTE_RAINBOW);
    return look;
}

void bear_look_set_palette(BearLook *look, Palette palette) {
    if (palette != PALETTE_RAINBOW) {
        bear_look_set_colours(look, palette == PALETTE_PASTEL ? PASTEL : SOUR, BEAR_BANDS);
        return;
    }
    for (int i = 0; i < BEAR_BANDS; i++) look->bands[i] = RAINBOW[i];
    look->rainbow = 1;
}

void bear_look_set_colours(BearLook *look, const uint32_t *colours, int count) {
    look->rainbow = 0;
    for (int i = 0; i < BEAR_BANDS; i++)
        look->bands[i] = gummy_band_showing(colours[(2 * i + 1) * count / (2 * BEAR_BANDS)], RAINBOW[i].top);
}

void bear_look_set_backdrop(BearLook *look, uint32_t colour) {
    Vec3 light = colour_before_tone_map(colour);
    look->wall = vec3_scale(light, 0.95f);
    look->glow = vec3_scale(light, 1.2f);
}

void bear_look_set_tray(BearLook *look, uint32_t colour) {
    Vec3 light = colour_before_tone_map(colour);
    light = vec3_max(vec3_sub(light, TRAY_SHEEN), vec3_scale(light, 0.5f));
    Vec3 albedo = {light.x / TRAY_LIGHT.x, light.y / TRAY_LIGHT.y, light.z / TRAY_LIGHT.z};
    look->tray = vec3_scale(albedo, 0.9f / max_f(vec3_largest(albedo), 0.9f));
}

static Band blend_band(Band a, Band b, float t) {
    return (Band){a.top, vec3_lerp(a.absorption, b.absorption, t), vec3_lerp(a.entry_tint, b.entry_tint, t)};
}

BearLook bear_look_blend(const BearLook *from, const BearLook *to, float t) {
    BearLook look = {.wall = vec3_lerp(from->wall, to->wall, t),
                     .glow = vec3_lerp(from->glow, to->glow, t),
                     .tray = vec3_lerp(from->tray, to->tray, t),
                     .rainbow = lerp_f(from->rainbow, to->rainbow, t),
                     .sugar = lerp_f(from->sugar, to->sugar, t),
                     .shadow_lock = lerp_f(from->shadow_lock, to->shadow_lock, t)};
    for (int i = 0; i < BEAR_BANDS; i++) look.bands[i] = blend_band(from->bands[i], to->bands[i], t);
    return look;
}

Flavour bear_flavour_draw(Random *random) {
    bool rainbow = random_below(random, RAINBOW_ONE_IN) == 0;
    Vec3 absorption = rainbow ? vec3_all(RAINBOW_FLAVOUR) : FLAVOURS[random_below(random, COUNT(FLAVOURS))];
    absorption.x *= 1 + random_between(random, -FLAVOUR_VARIATION, FLAVOUR_VARIATION);
    absorption.y *= 1 + random_between(random, -FLAVOUR_VARIATION, FLAVOUR_VARIATION);
    absorption.z *= 1 + random_between(random, -FLAVOUR_VARIATION, FLAVOUR_VARIATION);
    return (Flavour){rainbow ? BEAR_MATERIAL_SMALL_RAINBOW : BEAR_MATERIAL_SMALL, absorption};
}

Camera bear_camera(float scale) {
    return (Camera){.target = {0, 0.43f * scale, 0},
                    .azimuth = radians(21),
                    .elevation = radians(18),
                    .distance = 3.9f * scale,
                    .spread = tan_f(radians(24.4f / 2)),
                    .lens_radius = 0.03f * scale,
                    .focus = 3.705f * scale};
}

static Material big_gummy(const BearLook *look) {
    Material material = gummy_material(SWEET_BIG_BEAR, look->bands, BEAR_BANDS, 0.8f, look->sugar);
    Candy *candy = &material.candy;
    Band *top = &candy->bands[BEAR_BANDS - 1];
    *top = blend_band(*top, PLAIN_PURPLE, look->rainbow * (1 - look->shadow_lock));
    candy->band_wave = 0.010f;
    candy->band_line = 0.4f;
    candy->dimples = 1;
    candy->grain = 0.02f;
    candy->seam = 0.08f;
    candy->band_lock = lerp_f(0.6f, 0.68f, look->shadow_lock); /* more keeps the blue out of the ears */
    candy->skin = 0.045f;
    bear_mark_face(candy, vec3_all(1));
    candy->shadow_lock = SHADOW_LOCK * look->shadow_lock;
    candy->shadow_ior = lerp_f(material.ior, SHADOW_IOR, look->shadow_lock);
    candy->shadow_depth = SHADOW_DEPTH;
    candy->shadow_gain = lerp_f(1, SHADOW_GAIN, look->shadow_lock);
    return material;
}

static void write_materials(const BearLook *look, Frame *frame) {
    Material *materials = frame->materials;
    frame->material_count = BEAR_MATERIAL_COUNT;
    materials[BEAR_MATERIAL_BIG] = big_gummy(look);
    materials[BEAR_MATERIAL_SMALL] =
        gummy_material(SWEET_SMALL_BEAR, &(Band){1, {1, 1, 1}, NO_TINT}, 1, 5, look->sugar);
    materials[BEAR_MATERIAL_SMALL_RAINBOW] = gummy_material(SWEET_SMALL_BEAR, RAINBOW, BEAR_BANDS, 5, look->sugar);
    materials[BEAR_MATERIAL_SMALL_RAINBOW].candy.band_lock = 0.6f;
    materials[BEAR_MATERIAL_TRAY] = (Material){
        MATERIAL_GLAZED, .ior = 1.25f, .roughness = 0.2f,
        .colour = vec3_scale(look->tray, lerp_f(1, TRAY_DIMMING, look->shadow_lock)), .fixture = FIXTURE_TRAY};
    materials[BEAR_MATERIAL_TABLE] = (Material){MATERIAL_GLAZED,
                                                .ior = 1.1f,
                                                .roughness = 0.6f,
                                                .colour = {0.28f, 0.17f, 0.09f},
                                                .streak_colour = {0.42f, 0.285f, 0.165f},
                                                .streak_axis = {1, 0, 0},
                                                .fixture = FIXTURE_WOOD};
    materials[BEAR_MATERIAL_BRASS] =
        (Material){MATERIAL_METAL, .roughness = 0.33f, .colour = {0.85f, 0.58f, 0.22f}, .fixture = FIXTURE_BRASS};
    materials[BEAR_MATERIAL_GLASS] =
        (Material){MATERIAL_GLASS, .ior = 1.5f, .roughness = 0.08f, .colour = {0.955f, 0.985f, 0.975f}};
}

/* The rainbow shadow needs a higher, smaller rim light, so that the head's shadow is on the tray and the bands stay
 * apart, and less of the key to wash it out. */
static void write_lights(Studio *studio, float lock) {
    float rim_size = lerp_f(18, 11, lock), rim_power = lerp_f(1, 1.12f, lock) * square_f(18 / rim_size);
    studio->light_count = 4;
    studio->lights[0] = studio_light(-36, 35, 32, 34, vec3_scale(vec3(16, 14.7f, 13), lerp_f(1, 0.72f, lock)));
    studio->lights[0].bars = 0.05f;
    studio->lights[1] = studio_light(88, 18, 22, 50, vec3(2.2f, 2.2f, 2.3f));
    studio->lights[2] = studio_light(lerp_f(154, 147, lock), lerp_f(43, 55, lock), rim_size, rim_size,
                                     vec3_scale(vec3(66, 70, 77), rim_power));
    studio->lights[3] = studio_light(234, 14, 14, 44, vec3(7, 7.5f, 8.4f));
}

void bear_look_write(const BearLook *look, float scale, Frame *frame) {
    write_materials(look, frame);
    frame->materials[BEAR_MATERIAL_BIG].candy.grown = scale - 1;
    Studio *studio = &frame->studio;
    studio->turn = frame->camera.azimuth - bear_camera(scale).azimuth;
    studio->reach = 1.4f, studio->further = scale - 1;
    write_lights(studio, look->shadow_lock);
    studio->backdrop = (Backdrop){look->wall,
                                  look->glow,
                                  {0.22f, 0.22f, 0.23f},
                                  vec3_heading(radians(202), radians(-8)),
                                  0.2f,
                                  vec3_heading(radians(201), 0),
                                  0.3f};
}
