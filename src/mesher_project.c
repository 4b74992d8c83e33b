#include <string.h>

#include "mesher_inner.h"

/* Half the span of a normal's differences, in cells. It filters out detail that the mesh is too coarse to hold. */
static const float NORMAL_SPAN = 0.35f;
static const float MAX_PROJECTION = 0.4f; /* cells that one step towards the surface may move a vertex */

void mesher_project(const Shape *shape, float cell, Vertex *vertices, int count) {
    ShapeBatch batch = {0};
    for (int i = 0; i < count; i++) shape_batch_add(&batch, vertices[i].position);

    float *coordinate[3] = {batch.x, batch.y, batch.z}, slope[3][SHAPE_BATCH], centre[SHAPE_BATCH];
    float span = NORMAL_SPAN * cell, limit = MAX_PROJECTION * cell;
    for (int a = 0; a < 3; a++) {
        memcpy(centre, coordinate[a], sizeof centre);
        for (int i = 0; i < SHAPE_BATCH; i++) coordinate[a][i] = centre[i] + span;
        shape->sample(shape, &batch);
        memcpy(slope[a], batch.distance, sizeof slope[a]);
        for (int i = 0; i < SHAPE_BATCH; i++) coordinate[a][i] = centre[i] - span;
        shape->sample(shape, &batch);
        for (int i = 0; i < SHAPE_BATCH; i++) slope[a][i] = (slope[a][i] - batch.distance[i]) * (0.5f / span);
        memcpy(coordinate[a], centre, sizeof centre);
    }
    shape->sample(shape, &batch);

    for (int i = 0; i < count; i++) {
        Vec3 gradient = vec3(slope[0][i], slope[1][i], slope[2][i]);
        float steepness = vec3_length(gradient);
        Vec3 normal = steepness > 1e-6f ? vec3_scale(gradient, 1 / steepness) : vec3(0, 1, 0);
        float height = clamp_f(batch.distance[i] / max_f(steepness, 1e-6f), -limit, limit);
        Vec3 p = vec3_mad(vertices[i].position, normal, -height);
        vertices[i] = (Vertex){.position = p, .cut = batch.cut[i], .normal = normal, .rest = p};
    }
}
