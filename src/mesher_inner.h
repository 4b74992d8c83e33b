/* What the mesher's files share: how a surface can pass through a cube, and how a vertex gets onto it.
 *
 * Bit `axis` of a corner's number is its coordinate along that axis. Edge 4 * axis + k runs along `axis`, and k's two
 * bits are its coordinates along the next two axes in turn. Face 2 * axis + side is square to `axis`. */
#pragma once

#include "mesh.h"
#include "shape.h"

enum { CUBE_CORNERS = 8, CUBE_EDGES = 12, CUBE_FACES = 6, CUBE_CASES = 1 << CUBE_CORNERS, MAX_PATCHES = 4 };

typedef struct {
    int8_t patch[CUBE_EDGES];    /* which sheet of surface crosses each edge, or -1 */
    uint16_t edges[MAX_PATCHES]; /* a bit for each edge that a sheet crosses */
    int8_t patch_count;
    uint8_t tunnel; /* a face that one sheet meets twice, or CUBE_FACES */
} CubeCase;

/* The corner that an edge starts from. */
static inline int cube_edge_start(int edge) {
    int axis = edge / 4;
    return (edge & 1) << (axis + 1) % 3 | (edge >> 1 & 1) << (axis + 2) % 3;
}

/* `inside` has a bit for each corner. Inside corners that are diagonal on a face are kept apart unless `joined`. */
CubeCase cube_case(int inside, bool joined);

/* One Newton step to the surface for up to SHAPE_BATCH vertices, of which only the positions need be set. */
void mesher_project(const Shape *shape, float cell, Vertex *vertices, int count);
