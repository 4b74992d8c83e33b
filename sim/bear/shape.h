/* The gummy bear's shape: one unit tall, facing +z, with its soles on y = 0. */
#pragma once

#include "arena.h"
#include "frame.h"
#include "sculpt.h"

/* With as much relief as a big bear's mesh of that detail can hold. */
Sculpt bear_shape(Isa isa, Detail detail);

typedef enum { BEAR_WHOLE, BEAR_HEADLESS, BEAR_HEAD } BearPart;

#define BEAR_SMALL_MEMORY ((size_t)4 << 20) /* of arena that one bear_small_model needs at most */

/* A small bear's rigid meshes. Every part is where it would be in the whole bear. NULL when the arena is full. */
const Model *bear_small_model(Arena *arena, Isa isa, BearPart part);
