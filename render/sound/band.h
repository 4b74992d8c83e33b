/* A band of noise. */
#pragma once

#include "random.h"

/* All zeros is silence. */
typedef struct {
    float band, low;
} Band;

/* White noise through a trapezoidal state-variable band-pass, which stays stable while its pitch sweeps. The pitch is
 * in turns a sample, up to 0.2. The scale gives every band about the same power. */
static inline float band_next(Band *filter, Random *noise, float pitch, float q) {
    float x = PI * pitch, g = x + x * x * x / 3, damping = 1 / q;
    float white = random_between(noise, -1, 1);
    float band = (filter->band + g * (white - filter->low)) / (1 + g * (g + damping));
    filter->band = 2 * band - filter->band;
    filter->low += 2 * g * band;
    return band * sqrtf(0.5f * damping / g);
}

/* Snaps the end of a decay to zero, so that silence is exact and no denormal arises. */
static inline float snapped(float x) { return fabsf(x) < 1e-7f ? 0 : x; }
