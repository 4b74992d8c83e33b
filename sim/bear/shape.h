/* The small bears and their parts. */
#pragma once

#include "arena.h"
#include "candy/bear_mould.h"

typedef enum { BEAR_WHOLE, BEAR_HEADLESS, BEAR_HEAD } BearPart;

#define BEAR_SMALL_MEMORY ((size_t)4 << 20) /* of arena that one mould needs at most */

/* A small bear's rigid meshes, each made when it is first asked for. Every part is where it would be in the whole bear.
 */
typedef struct SmallMould SmallMould;

SmallMould *bear_small_mould(Arena *arena, Isa isa, BearPart part); /* NULL when the arena is full */
const Mesh *bear_small_mesh(SmallMould *mould, Detail level);
const Model *bear_small_model(SmallMould *mould, FrameNeeds needs);
