/* Turns a cone's trail into its radiance. One cone tells little of the light that reaches it by other ways, so a small
 * neural network weighs what the cone found, and some plain guesses, by the look of its first run. It learns from the
 * path tracer: see train/. */
#pragma once

#include "isa.h"
#include "ray/through.h"

enum { MIXER_CLUES = 56, MIXER_WIDTH = 80, MIXER_TERMS = 32 };
enum { FIXED_UNIT_BITS = 9, FIXED_WEIGHT_BITS = 11 }; /* after the point */

/* A layer's table has a part for each block of its outputs, and a part has a row for each pair of inputs and then one
 * of biases. A row has two 16-bit weights for each output, of which the first input's is the lower. The whole fits a
 * processor's nearest cache. */
#define FIXED_PAIRS(clues, width, terms) (((clues) / 2 + 1 + (width) / 2 + 1) * (width) + ((width) / 2 + 1) * (terms))

extern const uint32_t MIXER[FIXED_PAIRS(MIXER_CLUES, MIXER_WIDTH, MIXER_TERMS)]; /* written by scripts/train-mixer */

/* Candy that the mixer has not studied gets the sum of what was found, as does all candy if `plain`. `light` is padded
 * to whole lanes. */
LANES_DECLARE(void, mixer_run, (const Through *through, const Trail *trails, int count, bool plain, Vec4 *light));
