/* Turns a shape into a closed, manifold, smooth mesh by dual marching cubes (Nielson 2004).
 *
 * Vertices lie on the shape's surface and take their normals from its gradient. The grid is symmetric about the planes
 * x = 0, y = 0 and z = 0, and triangles come in small blocks along a space-filling curve. */
#pragma once

#include "arena.h"
#include "mesh.h"
#include "shape.h"

typedef struct Mesher Mesher;

/* The most that a mesh may hold. */
typedef struct {
    int vertices, triangles;
} MeshRoom;

/* For shapes whose bounds are no larger than `size`, meshed no finer than `cell`, into at most `max_vertices`. NULL
 * when the arena is full. */
Mesher *mesher_create(Arena *arena, Vec3 size, float cell, int max_vertices);

/* Fills the arrays that `mesh` points to, and leaves it to be sealed. False, with an empty mesh, when something does
 * not fit. */
bool mesher_run(Mesher *mesher, const Shape *shape, float cell, MeshRoom room, int threads, Mesh *mesh);
