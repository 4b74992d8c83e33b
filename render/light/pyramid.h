/* A map that takes blurred splats of any size at one cost. A splat goes into the two levels whose blur brackets its
 * own; collapsing the pyramid then blurs every level and adds it to the next finer one. */
#pragma once

#include "arena.h"
#include "isa.h"
#include "shading.h"

enum { PYRAMID_LEVELS = 8 }; /* at most */

/* The blur of a level, as a standard deviation in its own texels. */
#define PYRAMID_BLUR 1.0f

typedef struct {
    Map levels[PYRAMID_LEVELS]; /* the finest first */
    int count;
    bool crisp; /* the finest level is blurred half as much, which needs splats as dense as its texels */
    Vec4 *rows; /* scratch */
} Pyramid;

/* `size` must be a multiple of 2^levels. */
static inline void pyramid_reserve(Pyramid *pyramid, Arena *arena, int size, int levels) {
    pyramid->count = levels;
    for (int i = 0; i < levels; i++)
        pyramid->levels[i] = (Map){ARENA_NEW(arena, Vec4, (size >> i) * (size >> i)), size >> i};
    pyramid->rows = ARENA_NEW(arena, Vec4, 3 * (size + 2));
}

/* To no more than was reserved. */
static inline void pyramid_resize(Pyramid *pyramid, int size, int levels) {
    pyramid->count = levels;
    for (int i = 0; i < levels; i++) pyramid->levels[i].size = size >> i;
}

LANES_DECLARE(void, pyramid_clear, (Pyramid * pyramid));

/* Each place is u, v (0 to 1) and the blur as a share of the map's width. Each amount is spread over the map so that
 * its mean over all texels grows by that much. */
LANES_DECLARE(void, pyramid_splat, (Pyramid * pyramid, const Vec4 *places, const Vec4 *amounts, int count));

/* Takes any pattern two texels wide out of what is in the finest level so far. */
LANES_DECLARE(void, pyramid_soften, (Pyramid * pyramid));

/* Leaves the result in the finest level, with zeros along its border. */
LANES_DECLARE(void, pyramid_collapse, (Pyramid * pyramid));

/* Adds a map of half its size to that result. */
LANES_DECLARE(void, pyramid_add, (Pyramid * pyramid, const Map *half));
