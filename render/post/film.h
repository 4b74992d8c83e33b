/* Bloom and grain, in the common subset of C lanes and GLSL. */
#pragma once

#include "shade/noise.h"

#define BLOOM_THRESHOLD 0.8f /* linear light */
#define BLOOM_CEILING 12.0f  /* a brighter glint blooms no more, so that it does not flicker as it crosses pixels */
#define BLOOM_TAPS 14        /* each way */
#define BLOOM_TIGHT 0.006f   /* the two standard deviations, as fractions of the picture's square */
#define BLOOM_WIDE 0.032f
#define BLOOM_WIDE_SHARE 0.55f
#define GRAIN_CELLS 640.0f /* across the picture's square */

SHADE V3 bloom_source(V3 light) {
    Vf most = vf_max(v3_largest(light), vf(BLOOM_THRESHOLD));
    return v3_scale(light, (vf_min(most, vf(BLOOM_CEILING)) - BLOOM_THRESHOLD) / most);
}

SHADE Vf bell(Vf x, float deviation) { return vf_exp(vf_square(x / deviation) * -0.5f) * (0.39894228f / deviation); }

/* `cells` is the number of them across the picture's square. */
SHADE Vf bloom_weight(Vf tap, float cells) {
    return vf_lerp(bell(tap, 0.5f + BLOOM_TIGHT * cells), bell(tap, 0.5f + BLOOM_WIDE * cells), vf(BLOOM_WIDE_SHARE));
}

/* Strongest in the middle tones, as silver's is. `x` and `y` are fractions of the picture's square. */
SHADE V3 with_grain(V3 shown, Vf x, Vf y, float amplitude, float pattern) {
    Vf level = vf_saturate(shown.y),
       noise = noise_flat(x * GRAIN_CELLS + 31.0f * pattern, y * GRAIN_CELLS + 97.0f * pattern);
    return v3_add(shown, v3_all(noise * amplitude * (0.3f + 2.8f * level * (1.0f - level))));
}
