#include "mesh.h"

#include "hash.h"

void mesh_seal(Mesh *mesh) {
    uint64_t key = hash_bytes(HASH_START, mesh->triangles, sizeof(Triangle) * (size_t)mesh->triangle_count);
    for (int i = 0; i < mesh->vertex_count; i++) {
        const Vertex *vertex = &mesh->vertices[i];
        key ^= hash_bytes((uint64_t)i, &vertex->rest, sizeof(Vec3));
        if (!mesh->deforms) key ^= hash_bytes(~(uint64_t)i, &vertex->position, sizeof(Vec3));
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
