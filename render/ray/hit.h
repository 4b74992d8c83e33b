/* What one ray finds where it has met a surface. */
#pragma once

#include "ray/tracer.h"
#include "shade/optics.h"

static inline Vec3 refract_through(Vec3 direction, Vec3 normal, float ratio) {
    return vec3_unit(v3_lane(refracted(v3_splat(direction), v3_splat(normal), vf(ratio)), 0));
}

LANES_INLINE Vec3 mix_corners(Vec3 a, Vec3 b, Vec3 c, BvhHit at) {
    return vec3_mad(vec3_mad(vec3_scale(a, 1 - at.u - at.v), b, at.u), c, at.v);
}

LANES_INLINE void corners_of(const Tracer *tracer, Hit hit, const Vertex *corners[3]) {
    const Mesh *mesh = tracer->mesh_of[hit.body];
    for (int k = 0; k < 3; k++) corners[k] = &mesh->vertices[mesh->triangles[hit.at.triangle].corner[k]];
}

/* The corners are scattered through meshes that are not in the cache, so all are asked for before any is needed. */
LANES_INLINE void find_corners(const Tracer *tracer, const Hit *hits, int count, const Vertex *(*corners)[3]) {
    for (int i = 0; i < count; i++) {
        if (hits[i].body < 0) continue;
        corners_of(tracer, hits[i], corners[i]);
        for (int k = 0; k < 3; k++) __builtin_prefetch(&corners[i][k]->cut), __builtin_prefetch(&corners[i][k]->rest.z);
    }
}

/* The smooth normal (world, not yet at unit length), the rest position and the cut at a hit. */
LANES_INLINE Vertex vertex_among(const Tracer *tracer, Hit hit, const Vertex *const corners[3]) {
    const Body *body = &tracer->scene->bodies[hit.body];
    const Vertex *a = corners[0], *b = corners[1], *c = corners[2];
    return (Vertex){.normal = mat3_apply(body->normals, mix_corners(a->normal, b->normal, c->normal, hit.at)),
                    .rest = mix_corners(a->rest, b->rest, c->rest, hit.at),
                    .cut = saturate_f(a->cut + (b->cut - a->cut) * hit.at.u + (c->cut - a->cut) * hit.at.v)};
}

LANES_INLINE Vertex hit_vertex(const Tracer *tracer, Hit hit) {
    const Vertex *corners[3];
    corners_of(tracer, hit, corners);
    return vertex_among(tracer, hit, corners);
}
