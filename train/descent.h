/* Moves a mixer's weights down their slopes: the matrices by Muon (Jordan et al. 2024), which goes equally far along
 * each of a slope's singular directions, and the biases by Adam (Kingma and Ba 2015). */
#pragma once

#include "ray/mixer.h"

typedef struct {
    Mixer mixer;
    Mixer momentum, power; /* running means of the slopes, and of their squares */
} Descent;

/* Random weights, under which the mixer gives little but the sum of what a cone found. */
LANES_DECLARE(void, descent_start, (Descent * descent));

/* The slope is the sum of `count` of them. `done` runs from 0 to 1 over the training. */
LANES_DECLARE(void, descent_step, (Descent * descent, const Mixer *slopes, int count, float done));
