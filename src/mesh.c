#include "mesh.h"

#include <string.h>

#include "hash.h"

static uint64_t hash_triple(uint64_t place, const void *triple) {
    uint32_t bits[3];
    memcpy(bits, triple, sizeof bits);
    return hash_mix(hash_mix(place << 32 | bits[0]) ^ ((uint64_t)bits[1] << 32 | bits[2]));
}

/* Each term stands alone, so that the processor can overlap them. */
void mesh_seal(Mesh *mesh) {
    uint64_t key = HASH_START;
    for (int i = 0; i < mesh->triangle_count; i++) key += hash_triple((uint32_t)i, &mesh->triangles[i]);
    key = hash_mix(key);
    for (int i = 0; i < mesh->vertex_count; i++) {
        key += hash_triple((uint32_t)i, &mesh->vertices[i].rest);
        if (!mesh->deforms) key += hash_triple(~(uint32_t)i, &mesh->vertices[i].position);
    }
    mesh->key = key;
}

void mesh_inflate(Mesh *mesh) {
    Vertex *vertices = mesh->vertices;
    for (int i = 0; i < mesh->triangle_count; i++) {
        for (int k = 0; k < 3; k++) {
            Vertex *a = &vertices[mesh->triangles[i].corner[k]], *b = &vertices[mesh->triangles[i].corner[(k + 1) % 3]];
            /* The sag at an edge's middle is also the mean sag of its triangles. */
            a->spare += vec3_dot(vec3_sub(a->normal, b->normal), vec3_sub(a->position, b->position)) / 8;
            a->spare_too += 1;
        }
    }
    for (Vertex *v = vertices; v < vertices + mesh->vertex_count; v++) {
        v->position = vec3_mad(v->position, v->normal, v->spare / max_f(v->spare_too, 1));
        v->spare = v->spare_too = 0;
    }
}

Box mesh_bounds(const Mesh *mesh) {
    Box box = box_empty();
    for (int i = 0; i < mesh->vertex_count; i++) box = box_with(box, mesh->vertices[i].position);
    return box;
}

float mesh_volume(const Mesh *mesh) {
    double six_times = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        const int32_t *corner = mesh->triangles[i].corner;
        const Vertex *v = mesh->vertices;
        six_times +=
            (double)mat3_determinant((Mat3){v[corner[0]].position, v[corner[1]].position, v[corner[2]].position});
    }
    return (float)(six_times / 6);
}
