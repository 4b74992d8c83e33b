/* Meshes built from grids of points, as cloth and rope are. */
#pragma once

#include "lathe.h"

typedef struct {
    int columns, rows; /* seen from outside, the columns go to the right and the rows downwards */
    bool wraps;        /* the last column lies on the first */
} Sheet;

/* Gives an empty prop room for this many points. Check the arena afterwards. */
void sheet_reserve(Prop *prop, Arena *arena, int points);

/* The caller has put the positions of a sheet after the mesh's vertices, a column at a time. This takes them in, with
 * normals, triangles, and as rest positions the lengths across and down the sheet. */
void sheet_join(Mesh *mesh, Sheet sheet);

static inline Vertex *sheet_point(Mesh *mesh, Sheet sheet, int column, int row) {
    return &mesh->vertices[mesh->vertex_count + column * sheet.rows + row];
}

/* Adds a sheet that is an outline, from the top down, turned about y and then placed. */
void sheet_turn(Mesh *mesh, const LathePoint *outline, int rows, int segments, Affine place);

/* A numbered instance that casts no shadow. */
static inline Instance *add_scenery(Frame *frame, const char *name, int number, const Model *model, int material,
                                    Affine pose) {
    Instance *instance = frame_add(frame, name, model, material, pose);
    instance->number = number, instance->shadowless = true;
    return instance;
}
