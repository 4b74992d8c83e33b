/* An 8-wide bounding volume hierarchy over a mesh's triangles, or over any boxes. The tree is the same for every lane
 * width, and each ray takes its own way down it, so rays need not be coherent and a hit never depends on the other
 * rays. */
#pragma once

#include "arena.h"
#include "camera.h"
#include "isa.h"
#include "mesh.h"

enum { BVH_WIDTH = 8 };

/* Each triangle reaches past its edges by this share of its size, so that no ray slips between two. */
#define BVH_OVERLAP 2e-4f

typedef struct {
    float planes[6][BVH_WIDTH]; /* low x, high x, low y, ... of each child; inside out where there is no child */
    int32_t child[BVH_WIDTH];   /* a later node; ~leaf for a leaf; 0 for none. Siblings are numbered in a row. */
    /* Each child's triangles face within an angle of an axis, and its slack is that angle's sine; 2 for a right angle
     * or more. A ray that starts on a surface is in that surface's boxes, and this lets it pass them by. */
    float axis[3][BVH_WIDTH], slack[BVH_WIDTH];
} BvhNode;

/* Eight triangles side by side. A short leaf repeats its last one. */
typedef struct {
    float corner[3][BVH_WIDTH], edge1[3][BVH_WIDTH], edge2[3][BVH_WIDTH], normal[3][BVH_WIDTH];
    int32_t triangle[BVH_WIDTH];
} BvhLeaf;

typedef struct {
    Box box;
    int32_t id;
} BvhItem;

typedef struct {
    BvhNode *nodes;  /* the root first */
    BvhLeaf *leaves; /* unused in a tree over boxes, whose leaf numbers are the items' ids */
    int node_count;
    int depth; /* nodes on the way to a leaf, the same for all */
    Box bounds;
} Bvh;

typedef enum { FACES_FRONT = -1, FACES_BOTH = 0, FACES_BACK = 1 } Faces;

typedef struct {
    float distance; /* in lengths of the ray's direction */
    float u, v;     /* weights of the triangle's second and third corners */
    int triangle;   /* negative for a miss */
} BvhHit;

/* The nodes that a tree of this many leaves can need. */
static inline int bvh_node_limit(int leaves) { return leaves / 7 + 10; }
static inline int bvh_leaf_count(int triangles) { return (triangles + BVH_WIDTH - 1) / BVH_WIDTH; }

/* Room for a mesh of up to `triangles`. Check the arena afterwards. */
Bvh bvh_reserve(Arena *arena, int triangles);

/* Groups the triangles and fits the tree to them. A deforming mesh's are grouped by their rest positions, so that the
 * tree does not depend on the pose. `scratch` holds an item a triangle. */
void bvh_build(Bvh *bvh, const Mesh *mesh, BvhItem *scratch);

/* Fits the tree to the mesh's present positions. */
void bvh_refit(Bvh *bvh, const Mesh *mesh);

/* A tree with one leaf an item. Reorders the items. */
void bvh_build_boxes(Bvh *bvh, BvhItem *items, int count);

/* The nearest hit with distance in (0, reach). Kernels inline bvh_walk.h instead. */
LANES_DECLARE(BvhHit, bvh_trace, (const Bvh *bvh, Ray ray, float reach, Faces faces));
