/* Whether a mesh is a closed, consistently wound manifold. */
#pragma once

#include <stdlib.h>

#include "mesh.h"

static inline int compare_edges(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* The directed edges that are used twice, or whose reverse is missing. */
static inline int open_edges(const Mesh *mesh) {
    size_t count = 3 * (size_t)mesh->triangle_count;
    uint64_t *edges = malloc((count + 1) * sizeof *edges);
    for (size_t i = 0; i < count; i++) {
        const int32_t *corner = mesh->triangles[i / 3].corner;
        edges[i] = (uint64_t)corner[i % 3] << 32 | (uint64_t)corner[(i + 1) % 3];
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    int open = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t reverse = edges[i] << 32 | edges[i] >> 32;
        open += (i > 0 && edges[i] == edges[i - 1]) || !bsearch(&reverse, edges, count, sizeof *edges, compare_edges);
    }
    free(edges);
    return open;
}

/* 2 for each shell, less 2 for each handle. */
static inline int euler_number(const Mesh *mesh) { return mesh->vertex_count - mesh->triangle_count / 2; }
