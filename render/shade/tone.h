/* From linear light to sRGB values. */
#pragma once

#include "shade/prelude.h"
#include "tone_curve.h"

#define VIGNETTE 0.15f

/* `corner2` is the squared distance from the centre, over that of a corner. */
SHADE Vf vignette(Vf corner2) { return 1.0f - VIGNETTE * corner2; }

SHADE V3 tone_inset(V3 light) { return v3(TONE_INSET_R(light), TONE_INSET_G(light), TONE_INSET_B(light)); }

/* From 0 to 1. */
SHADE Vf tone_stops(Vf light) {
    return vf_saturate((vf_log2(vf_clamp(light, 1e-5f, 1e5f)) - TONE_LOWEST_STOP) * (1.0f / TONE_STOPS));
}

SHADE Vf tone_of_stops(Vf x) {
    Vf y = vf_max(TONE_GAIN * TONE_CURVE(x), vf(0.0f)), root = vf_sqrt(y);
    /* y to the power TONE_POWER, within 0.0004. */
    return y * root * (0.829461f + root * (0.244707f + root * -0.074057f));
}

SHADE Vf tone_curve(Vf light) { return tone_of_stops(tone_stops(light)); }

/* The rest of the map, once each channel has been through the curve. */
SHADE V3 tone_grade(V3 curved) {
    V3 graded = v3_lerp(v3_all(TONE_LUMA(curved)), curved, vf(TONE_SATURATION));
    return v3(vf_saturate(TONE_OUTSET_R(graded)), vf_saturate(TONE_OUTSET_G(graded)),
              vf_saturate(TONE_OUTSET_B(graded)));
}

SHADE V3 tone_map(V3 light) {
    V3 inset = tone_inset(light);
    return tone_grade(v3(tone_curve(inset.x), tone_curve(inset.y), tone_curve(inset.z)));
}

/* From 0 to 1 and fixed to the pixel; add it before rounding down to 8 bits. Interleaved gradient noise
 * (Jimenez 2014) has little low-frequency energy, so it hides bands without showing as grain. */
SHADE Vf dither(Vf column, Vf row) {
    Vf ramp = 0.06711056f * column + 0.00583715f * row, fine = 52.9829189f * (ramp - vf_floor(ramp));
    return fine - vf_floor(fine);
}
