/* A queue of rays against a Tracer, by way of bvh_stream.h. */
#pragma once

#include "bvh_stream.h"
#include "ray/tracer.h"

enum { SWEEP_RAYS = 1024, SWEEP_CROSSINGS = 16 * SWEEP_RAYS };

/* A cone that has grown to this many of a body's radii hardly sees it, and passes it by. */
#define SWEEP_WIDEST 2.5f

#define FAR_AWAY 1e6f /* the reach of a ray that has no end */

/* One thread's scratch. The caller fills `rays` in the world, and reads `hits`. */
typedef struct {
    StreamRay rays[SWEEP_RAYS + MAX_LANES];
    float spreads[SWEEP_RAYS]; /* for entries */
    Hit hits[SWEEP_RAYS];
    BvhCrossing crossings[SWEEP_CROSSINGS], by_tree[SWEEP_CROSSINGS];
    BvhCrossing far[SWEEP_CROSSINGS];
    float far_from[SWEEP_CROSSINGS]; /* the least distance at which each of those could be hit */
    StreamRay local[BVH_STREAM_RAYS];
    BvhHit local_hits[BVH_STREAM_RAYS];
    BvhStream stream;
} Sweep;

/* Each ray's way out of the body in its tag. */
LANES_DECLARE(void, sweep_exits, (const Tracer *tracer, Sweep *sweep, int count));

/* Each ray's first way into any body. */
LANES_DECLARE(void, sweep_entries, (const Tracer *tracer, Sweep *sweep, int count));

/* The same for exact rays, which have no spread and meet glass from either side. `passed` has a flag for each body that
 * they go through, or is NULL. */
LANES_DECLARE(void, sweep_surfaces, (const Tracer *tracer, Sweep *sweep, int count, const bool *passed));
