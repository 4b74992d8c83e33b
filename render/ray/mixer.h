/* Turns a cone's trail into its radiance. One cone tells little of the light that reaches it by other ways, so a small
 * neural network weighs what the cone found, and some plain guesses, by the look of its first run. It learns from the
 * path tracer: see train/. */
#pragma once

#include "isa.h"
#include "ray/trail.h"
#include "shading.h"

enum { MIXER_CLUES = 32, MIXER_WIDTH = 48, MIXER_TERMS = 16 };

extern const float MIXER[NETWORK_WEIGHTS(MIXER_CLUES, MIXER_WIDTH, MIXER_TERMS)]; /* written by scripts/train-mixer */

/* Candy that the mixer has not studied gets the sum of what was found, as does all candy if `plain`. `light` is padded
 * to whole lanes. */
LANES_DECLARE(void, mixer_run, (const Shading *shading, const Trail *trails, int count, bool plain, Vec4 *light));
