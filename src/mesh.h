/* Triangle meshes. Whoever made a mesh owns its arrays; everyone else reads them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "vec.h"

/* Three rows of four floats, so that a kernel gathers each row with one load. */
typedef struct {
    Vec3 position;
    float cut;   /* 0 on the moulded skin, 1 on a cut or bitten face; on a matte surface, see Material.glow */
    Vec3 normal; /* unit, outwards */
    float spare;
    Vec3 rest; /* where this point of the material is in the undeformed shape: bands, decals and grain live there */
    float spare_too;
} Vertex;

/* Anticlockwise seen from outside. */
typedef struct {
    int32_t corner[3];
} Triangle;

/* Triangles that are near in the array should be near in space: the rasteriser bins them in runs. */
typedef struct {
    Vertex *vertices;
    Triangle *triangles;
    int vertex_count, triangle_count;
    /* Equal keys mean equal triangles and rest positions, and for a rigid mesh equal vertices. Caches rely on it. */
    uint64_t key;
    bool deforms;       /* positions and normals change from frame to frame */
    const Vec3 *opened; /* a deforming mesh's positions when the shutter opened, or NULL */
    int ring;           /* a turned mesh's vertices come in closed rings of this many; else 0 */
} Mesh;

/* Sets `key` from the content. Call it whenever the triangles or rest positions have changed. */
void mesh_seal(Mesh *mesh);

/* Flat triangles cut inside a curved surface. This moves each vertex out by as much, so that coarse and fine meshes of
 * one shape have the same outline and thickness. Seal the mesh afterwards. */
void mesh_inflate(Mesh *mesh);

Box mesh_bounds(const Mesh *mesh);

/* The volume that a closed mesh encloses. */
float mesh_volume(const Mesh *mesh);
