/* A shape sampled on a fine grid. It finds the parts that a cut has severed, gives every point of the rest space to
 * one of them, and says how full each part's tets are. */
#pragma once

#include "arena.h"
#include "physics/lattice.h"
#include "shape.h"

enum { MAX_PARTS = 32, NOBODY = 250 /* owns crumbs too small to be parts */ };

typedef struct Voxels Voxels;

typedef struct {
    float volume;
    Box bounds; /* round all of its solid */
} VoxelPart;

Voxels *voxels_create(Arena *arena, const Lattice *lattice); /* NULL when the arena is full */

/* Gives all space to owner 0. */
void voxels_reset(Voxels *voxels);

/* Samples `shape` in the space of `owner` and lists its separate parts. Who owns what does not change yet. */
int voxels_find_parts(Voxels *voxels, const Shape *shape, int owner, VoxelPart parts[MAX_PARTS]);

/* Shares out that owner's space: what is nearest to part i goes to heirs[i], which may be NOBODY. */
void voxels_bequeath(Voxels *voxels, const int *heirs);

/* How full of that part each tet of a cell is, 0 to 1. False when the part does not come near the cell. */
bool voxels_fill(const Voxels *voxels, int part, Site cell, float fill[CELL_TETS]);

/* Cuts a batch's answers down to the space of `owner`. */
void voxels_confine(const Voxels *voxels, int owner, ShapeBatch *batch);
