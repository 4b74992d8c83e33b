/* Colours as people write them. */
#pragma once

#include <stdint.h>

#include "vec.h"

/* 0xrrggbb to three values from 0 to 1, still in sRGB's encoding. */
static inline Vec3 colour_unpack(uint32_t rgb) {
    return vec3_scale(vec3((float)(rgb >> 16 & 255), (float)(rgb >> 8 & 255), (float)(rgb & 255)), 1.0f / 255);
}

static inline float srgb_to_linear(float x) { return x <= 0.04045f ? x / 12.92f : pow_f((x + 0.055f) / 1.055f, 2.4f); }

static inline Vec3 colour_to_linear(Vec3 srgb) {
    return vec3(srgb_to_linear(srgb.x), srgb_to_linear(srgb.y), srgb_to_linear(srgb.z));
}

/* The linear light that the picture shows as this colour, or nearest to it. */
Vec3 colour_before_tone_map(uint32_t rgb);
