/* Moves mixers' weights down their slopes: the matrices by Muon (Jordan et al. 2024), which goes equally far along
 * each of a slope's singular directions, and the biases and hints by Adam (Kingma and Ba 2015). */
#pragma once

#include "isa.h"
#include "pupil.h"

typedef struct {
    Panel mixers;
    Panel momentum, power; /* running means of the slopes, and of their squares */
    float hint_power;      /* the mean of that over all the hints */
} Descent;

/* Random weights, under which every gain is near 1, and hints of 0. */
LANES_DECLARE(void, descent_start, (Descent * descent, Course course));

/* The slope is the sum of `count` of them. `done` runs from 0 to 1 over the training. */
LANES_DECLARE(void, descent_step, (Descent * descent, const Slopes *slopes, int count, float done));
