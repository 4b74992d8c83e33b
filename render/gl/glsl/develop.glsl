/* Lens blur, vignette, tone map and dither. */
#pragma once

#include "shade/tone.h"

#define BLUR_TAPS 10
#define GOLDEN_ANGLE 2.39996323f
#define SHARP_RADIUS 0.6f /* pixels; a smaller circle of confusion does not show */

out vec4 colour;

float blur_radius(float nearness) { return abs(1.0f - nearness * lens.picture.z) * lens.picture.w; }

/* Two pixels mix only within the smaller of their circles, so a sharp subject never bleeds into what lies behind it. */
vec3 through_lens() {
    vec4 own = texelFetch(light_image, ivec2(gl_FragCoord.xy), 0);
    float radius = blur_radius(own.w), total = 1.0f;
    if (radius < SHARP_RADIUS) return own.rgb;
    vec3 sum = own.rgb;
    for (int i = 1; i <= BLUR_TAPS; i++) {
        float angle = GOLDEN_ANGLE * float(i), reach = radius * sqrt(float(i) / float(BLUR_TAPS + 1));
        vec2 place = gl_FragCoord.xy + reach * vec2(cos(angle), sin(angle));
        vec4 tap = textureLod(light_image, place / lens.picture.xy, 0.0f);
        float weight = vf_saturate(blur_radius(tap.w) - reach + 0.5f);
        sum += weight * tap.rgb;
        total += weight;
    }
    return sum / total;
}

vec3 expose(vec3 light) {
    vec2 corner = 0.5f * lens.picture.xy, from_centre = gl_FragCoord.xy - corner;
    return tone_map(light * vignette(dot(from_centre, from_centre) / dot(corner, corner)));
}

vec4 dithered(vec3 shown) {
    return vec4(shown + (dither(gl_FragCoord.x, lens.picture.y - gl_FragCoord.y) - 0.5f) / 255.0f, 1.0f);
}
