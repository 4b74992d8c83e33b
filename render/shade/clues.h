/* How a cone or a pixel is described to a mixer. Any change here needs scripts/train-mixer. */
#pragma once

#include "shade/inside.h"

/* A logarithm that levels off below `least`. */
SHADE Vf stops_over(Vf x, float least) { return vf_log2(vf_max(x, vf(0.0f)) + least); }

SHADE Vf brightness_clue(V3 light) { return 0.5f * stops_over(v3_largest(light), 0.02f) + 1.5f; }

/* `escape` is the Medium's. */
SHADE Vf absorption_clue(Vf absorption, Vf escape) { return 0.5f * stops_over(absorption * escape, 0.1f); }

/* In the studio's axes, which turn with the camera as the lamps do. */
SHADE V3 heading_clues(ShadingRef s, V3 heading) {
    float cosine = 2.0f * LIGHTING(s).maps.z, sine = 2.0f * LIGHTING(s).maps.w;
    return v3(heading.x * cosine - heading.z * sine, heading.y * 2.0f, heading.x * sine + heading.z * cosine);
}

SHADE Vf lamp_clue(ShadingRef s, V3 heading, int lamp) {
    return stops_over(1.0f - v3_dot(heading, v3_uniform(LIGHTING(s).lamps[lamp].direction)), 0.03f);
}

SHADE V3 left_after(V3 absorption, Vf span) { return v3_exp(v3_scale(absorption, -span)); }
SHADE V3 twice_as_far(V3 left) { return v3_mul(left, left); }

/* After the Medium's `escape` of the band in this column. */
SHADE V3 left_in_band(ShadingRef s, Medium medium, Vf column) {
    return left_after(v3_mul(band_lookup(s, medium.row + BAND_ABSORPTION, column), medium.flavour), medium.escape);
}

/* Of the mean light, so that with a gain of 1 the guesses add little. */
#define GUESS_SHARE 0.06f
#define WHITE_SHARE 0.3f              /* of a guess */
#define NEXT_BAND (0.14f * BAND_LAST) /* how far above and below a ray's entry a guess takes its colour */
