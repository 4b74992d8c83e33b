/* The small bears and their parts. */
#pragma once

#include "arena.h"
#include "candy/bear_mould.h"

typedef enum { BEAR_WHOLE, BEAR_HEADLESS, BEAR_HEAD } BearPart;

#define BEAR_SMALL_MEMORY ((size_t)4 << 20) /* of arena that one bear_small_model needs at most */

/* A small bear's rigid meshes. Every part is where it would be in the whole bear. NULL when the arena is full. */
const Model *bear_small_model(Arena *arena, Isa isa, BearPart part);
