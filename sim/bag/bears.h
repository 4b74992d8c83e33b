/* The bag's bear: one shape, as the solver's mould and as the meshes that are drawn. */
#pragma once

#include "frame.h"
#include "physics/squish.h"

/* The shared mould is one unit tall; this makes it 0.5 tall and 0.28 wide. */
#define BAG_BEAR_SIZE ((Vec3){0.473f, 0.5f, 0.5f})

#define BAG_BEARS_MEMORY ((size_t)48 << 20)

typedef struct BagBears BagBears;

BagBears *bag_bears_create(Arena *arena, Isa isa); /* NULL when the arena is full */
const SquishMould *bag_bears_mould(const BagBears *bears);
const Mesh *bag_bears_rest(const BagBears *bears, Detail detail);

/* A body's meshes at `when`, and if `needs` asks, its positions at `opened`; both are as for squish_maps. They last
 * until the same body is posed again. */
const Model *bag_bears_pose(BagBears *bears, const Squish *squish, int body, float when, float opened,
                            FrameNeeds needs);
