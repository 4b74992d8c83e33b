/* Many rays through a Bvh at once, a level at a time.
 *
 * One ray's walk is a chain of loads and branches that the processor cannot foresee. Here each level is a flat list of
 * (ray, node) pairs and the next list is written without a branch, so the tests of different rays overlap. Nothing is
 * culled by the nearest hit so far, which costs little inside a mostly convex body. */
#pragma once

#include "bvh.h"

/* A list holds BVH_STREAM_PAIRS. Rays go in batches, which are halved should a list fill up. */
enum { BVH_STREAM_RAYS = 256, BVH_STREAM_PAIRS = 1 << 14 };

typedef struct {
    Vec3 origin;
    float reach;
    Vec3 direction;
    float tag; /* the caller's */
} StreamRay;

/* As in a BvhWalk. */
typedef struct {
    Vec3 inverse;
    float reach;
    Vec3 offset;
    uint8_t near[4];
    Vec3 wanted;
    float unused;
} BvhStreamRay;

/* One thread's scratch. */
typedef struct {
    BvhStreamRay rays[BVH_STREAM_RAYS];
    int32_t pairs[BVH_STREAM_PAIRS + BVH_WIDTH];
    int32_t parents[BVH_STREAM_PAIRS]; /* each pair's own first child, as a pair... */
    uint8_t crossed[BVH_STREAM_PAIRS]; /* ...and the children that its ray crosses */
} BvhStream;

/* The nearest hit of each ray with the front faces or the back faces of a tree of at most 2^20 leaves. */
LANES_DECLARE(void, bvh_stream_trace,
              (BvhStream * stream, const Bvh *bvh, const StreamRay *rays, int count, Faces faces, BvhHit *hits));

typedef struct {
    int32_t ray, id;
} BvhCrossing;

/* Every item of a tree over boxes that each ray crosses, in the rays' order, up to `capacity`. Returns their number. */
LANES_DECLARE(int, bvh_stream_cross,
              (BvhStream * stream, const Bvh *bvh, const StreamRay *rays, int count, BvhCrossing *crossings,
               int capacity));
