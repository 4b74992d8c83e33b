#include "candy/gummy.h"

#include "colour.h"

/* Clear candy on a pale set shows about this radiance, and a ray crosses about this much of it. */
static const Vec3 CLEAR_CANDY = {0.72f, 0.64f, 0.58f};
static const float TYPICAL_PATH = 0.42f;

Material gummy_material(Sweet sweet, const Band *bands, int band_count, float scattering, float sugar) {
    Material material = {MATERIAL_CANDY, .ior = 1.4f, .roughness = 0.16f,
                         .candy = {.band_count = band_count,
                                   .band_blend = 0.022f,
                                   .scattering = scattering,
                                   .anisotropy = 0.6f,
                                   .inner_roughness = 0.21f,
                                   .sugar = sugar,
                                   .sweet = sweet}};
    for (int i = 0; i < band_count; i++) material.candy.bands[i] = bands[i];
    return material;
}

/* The hue comes from absorption, so that it deepens with thickness; the brightness comes from the entry tint. */
Band gummy_band_showing(uint32_t colour, float top) {
    Vec3 light = colour_before_tone_map(colour);
    Vec3 wanted = {light.x / CLEAR_CANDY.x, light.y / CLEAR_CANDY.y, light.z / CLEAR_CANDY.z};
    float brightest = max_f(vec3_largest(wanted), 1e-3f);
    Vec3 hue = vec3_max(vec3_scale(wanted, 1 / brightest), vec3_all(0.002f));
    return (Band){top, vec3_scale(vec3(log_f(hue.x), log_f(hue.y), log_f(hue.z)), -1 / TYPICAL_PATH),
                  vec3_all(min_f(brightest, 2))};
}

Vec3 gummy_absorption_showing(uint32_t colour, float height) {
    Band band = gummy_band_showing(colour, height);
    float grey = -log_f(clamp_f(band.entry_tint.x, 0.01f, 1)) / TYPICAL_PATH;
    return vec3_scale(vec3_add(band.absorption, vec3_all(grey)), 1 / height);
}
