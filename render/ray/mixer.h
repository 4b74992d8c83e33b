/* Turns a cone's trail into its radiance. One cone tells little of the light that reaches it by other ways, so a small
 * neural network weighs what the cone found, and some plain guesses, by the look of its first run. It learns from the
 * path tracer: see train/. */
#pragma once

#include "isa.h"
#include "ray/through.h"

/* The hints at each end of the first run follow the plain clues. The crowd's mixer and the wrestlers' have clues of
 * their own there, and the others have none. */
enum { PLAIN_CLUES = 64, MIXER_CLUES = PLAIN_CLUES + RUN_ENDS * HINTS_A_NODE, MIXER_WIDTH = 80, MIXER_TERMS = 32 };
#define MIXER_SHAPE ((NetworkShape){MIXER_CLUES, MIXER_WIDTH, MIXER_TERMS})

/* That of a crowd of the bag's bears has more terms. */
enum { CROWD_TERMS = MIXER_TERMS + 8 };
#define CROWD_SHAPE ((NetworkShape){MIXER_CLUES, MIXER_WIDTH, CROWD_TERMS})

/* Written by scripts/train-mixer. */
extern const uint32_t MIXERS[BEAR_MIXERS][FIXED_PAIRS(MIXER_CLUES, MIXER_WIDTH, MIXER_TERMS)];
extern const uint32_t CROWD_MIXERS[1][FIXED_PAIRS(MIXER_CLUES, MIXER_WIDTH, CROWD_TERMS)];
extern const uint32_t SUMO_MIXERS[1][FIXED_PAIRS(MIXER_CLUES, MIXER_WIDTH, MIXER_TERMS)];
extern const HintBook HINTS[RUN_ENDS];

/* Candy that no mixer has studied gets the sum of what was found, as does all candy if `plain`. `light` is padded to
 * whole lanes. */
LANES_DECLARE(void, mixer_run, (const Through *through, const Trail *trails, int count, bool plain, Vec4 *light));
