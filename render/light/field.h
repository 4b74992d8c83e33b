/* Each candy model as a small grid of signed distances, through which draft and GL find the far wall without a tree.
 *
 * Every vertex stands for its tangent plane, and a voxel takes the mean of those planes with weights that fall
 * exponentially with distance (implicit moving least squares, Kolluri 2005). Such weights are separable, so six sweeps
 * fill the grid, and a voxel changes smoothly as the mesh moves. */
#pragma once

#include "scene.h"

/* The distances at a voxel and at the next ones in y, in z and in both. With the next face in x they are a cell's eight
 * corners, which one load then reads. */
typedef struct {
    int16_t distances[4];
} FieldFace;

/* In the grid's own space, each axis runs from 0 to 1. */
typedef struct {
    Vec4 *voxels;     /* the outward gradient in that space, and the distance in the model's units; x runs fastest */
    FieldFace *faces; /* for marching */
    float unit;       /* of their distances */
    float *heights;   /* the rest height of the walls near each voxel */
    int side;         /* 0 for a model that is not candy */
    Vec3 low, scale;  /* a point of the model, less `low` and times `scale`, is in the grid */
    Vec3 rise;        /* the mean gradient of the rest height, in the grid */
    uint64_t key;     /* changes whenever the voxels do */
} Field;

/* Of a voxel's weights, and of its weighted rest heights. */
typedef float FieldSum __attribute__((vector_size(2 * sizeof(float))));

typedef struct {
    Field of_form[MAX_MODELS]; /* in the order of the scene's forms */
    Vec4 *voxels;
    FieldFace *faces;
    float *heights;
    FieldSum *sums; /* scratch, for one field */
    uint64_t updates;
} Fields;

void fields_reserve(Fields *fields, Arena *arena);
void fields_update(Fields *fields, const Scene *scene);

/* From the world to a body's grid. */
static inline Affine field_chart(const Field *field, const Body *body) {
    Vec3 s = field->scale;
    return affine_mul((Affine){{{s.x, 0, 0}, {0, s.y, 0}, {0, 0, s.z}}, vec3_neg(vec3_mul(field->low, s))},
                      body->inverse);
}
