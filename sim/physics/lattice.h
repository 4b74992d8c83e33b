/* The regular grid that a jelly's tets and voxels lie on, in its rest space.
 *
 * Nodes and cells share their numbers: a cell has that of its low corner. Each cell is five tets, and is the mirror
 * image of its neighbours, since tets that all lean one way give ghost forces. */
#pragma once

#include "vec.h"

enum { CELL_CORNERS = 8, CELL_TETS = 5, MIDDLE_TET = 4, VOXELS_PER_CELL = 4 /* along each axis */ };

typedef struct {
    Vec3 origin;
    float cell;
    int cells[3];
} Lattice;

typedef struct {
    int x, y, z;
} Site;

/* A cell's own corner numbers for each tet, right-handed. The first four tets start at the corner that they fill. */
static const int TET_CORNERS[CELL_TETS][4] = {{1, 3, 0, 5}, {2, 0, 3, 6}, {4, 6, 5, 0}, {7, 5, 6, 3}, {0, 3, 6, 5}};

static inline int lattice_node(const Lattice *lattice, Site site) {
    return (site.z * (lattice->cells[1] + 1) + site.y) * (lattice->cells[0] + 1) + site.x;
}

static inline int lattice_node_count(const Lattice *lattice) {
    return lattice_node(lattice, (Site){0, 0, lattice->cells[2] + 1});
}

static inline Site lattice_site(const Lattice *lattice, int node) {
    int row = lattice->cells[0] + 1, rows = lattice->cells[1] + 1;
    return (Site){node % row, node / row % rows, node / (row * rows)};
}

/* Bit 0 of `corner` steps along x, bit 1 along y and bit 2 along z. */
static inline Site site_corner(Site cell, int corner) {
    return (Site){cell.x + (corner & 1), cell.y + (corner >> 1 & 1), cell.z + (corner >> 2)};
}

static inline Vec3 site_vector(Site site) { return vec3((float)site.x, (float)site.y, (float)site.z); }

/* In cells from the origin. */
static inline Vec3 lattice_locate(const Lattice *lattice, Vec3 rest) {
    return vec3_scale(vec3_sub(rest, lattice->origin), 1 / lattice->cell);
}

static inline Vec3 lattice_rest(const Lattice *lattice, Vec3 located) {
    return vec3_mad(lattice->origin, located, lattice->cell);
}

/* Cells of one colour share no node. */
static inline int site_colour(Site cell) { return (cell.x & 1) | (cell.y & 1) << 1 | (cell.z & 1) << 2; }

/* The node at a cell's own corner number. In their own numbers all cells are alike. */
int lattice_corner_node(const Lattice *lattice, Site cell, int own_corner);

/* The tet of `cell` that holds a located point, or is nearest to it, and the weights of its corners there. */
int lattice_tet_at(Site cell, Vec3 located, float weight[4]);
