/* FLIP over one tile, with its corners rounded so that it has a slope everywhere. */
#pragma once

#include "compare/eye.h"
#include "lessons.h"

/* Each of the eye's filters as a matrix that takes a column of a tile to its response, and the transpose. */
typedef struct {
    Eye eye;
    float forward[FILTER_COUNT][TILE_PIXELS], back[FILTER_COUNT][TILE_PIXELS];
} Critic;

LANES_DECLARE(void, critic_prepare, (Critic * critic));

/* Returns the error summed over the lesson's candy, and gives its slope against the picture's linear light. */
LANES_DECLARE(float, critic_judge, (const Critic *critic, const Lesson *lesson, const Swatch *picture, Swatch *slope));
