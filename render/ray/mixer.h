/* Turns a cone's trail into its radiance. One cone tells little of the light that reaches it by other ways, so a small
 * neural network weighs what the cone found, and some plain guesses, by the look of its first run. It learns from the
 * path tracer: see train/. */
#pragma once

#include "isa.h"
#include "ray/trail.h"
#include "shading.h"

enum { MIXER_CLUES = 32, MIXER_WIDTH = 48, MIXER_TERMS = 16 };

/* In each layer a row is an input's weights, and the last row is the biases. */
typedef struct {
    float first[MIXER_CLUES + 1][MIXER_WIDTH];
    float second[MIXER_WIDTH + 1][MIXER_WIDTH];
    float last[MIXER_WIDTH + 1][MIXER_TERMS];
} Mixer;

extern const Mixer MIXER; /* written by scripts/train-mixer */

/* Candy that the mixer has not studied gets the sum of what was found. `light` is padded to whole lanes. */
LANES_DECLARE(void, mixer_run, (const Lighting *lighting, const Trail *trails, int count, Vec4 *light));
