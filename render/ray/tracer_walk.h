/* The walk of one ray through a Tracer, for kernels to inline. */
#pragma once

#include "bvh_walk.h"
#include "ray/tracer.h"
#include "shade/optics.h"

LANES_INLINE BvhHit trace_body(const Tracer *tracer, int body, Ray ray, float reach, Faces faces) {
    const Affine *inverse = &tracer->scene->bodies[body].inverse;
    Ray local = {affine_apply(*inverse, ray.origin), mat3_apply(inverse->linear, ray.direction)};
    return bvh_walk(tracer->tree_of[body], local, reach, faces);
}

/* The nearest way into a body. A ray that carries a lamp's light passes shadowless bodies by. */
LANES_INLINE Hit trace_scene(const Tracer *tracer, Ray ray, float reach, bool from_lamp) {
    BvhPending stack[BVH_STACK];
    BvhWalk walk = bvh_walk_begin(ray, FACES_BOTH, stack);
    Hit hit = {{.distance = reach, .triangle = -1}, -1};
    for (int body; (body = bvh_walk_next(&walk, stack, tracer->top.nodes, hit.at.distance)) >= 0;) {
        const Body *met = &tracer->scene->bodies[body];
        if (from_lamp && met->instance->shadowless) continue;
        BvhHit at =
            trace_body(tracer, body, ray, hit.at.distance, body_is(met, MATERIAL_GLASS) ? FACES_BOTH : FACES_FRONT);
        if (at.triangle >= 0) hit = (Hit){at, body};
    }
    return hit;
}

static inline Vec3 refract_through(Vec3 direction, Vec3 normal, float ratio) {
    return vec3_unit(v3_lane(refracted(v3_splat(direction), v3_splat(normal), vf(ratio)), 0));
}

LANES_INLINE Vec3 mix_corners(Vec3 a, Vec3 b, Vec3 c, BvhHit at) {
    return vec3_mad(vec3_mad(vec3_scale(a, 1 - at.u - at.v), b, at.u), c, at.v);
}

/* The smooth normal (world, not yet at unit length), the rest position and the cut at a hit. */
LANES_INLINE Vertex hit_vertex(const Tracer *tracer, Hit hit) {
    const Body *body = &tracer->scene->bodies[hit.body];
    const Mesh *mesh = tracer->mesh_of[hit.body];
    const int32_t *corner = mesh->triangles[hit.at.triangle].corner;
    const Vertex *a = &mesh->vertices[corner[0]], *b = &mesh->vertices[corner[1]], *c = &mesh->vertices[corner[2]];
    return (Vertex){.normal = mat3_apply(body->normals, mix_corners(a->normal, b->normal, c->normal, hit.at)),
                    .rest = mix_corners(a->rest, b->rest, c->rest, hit.at),
                    .cut = saturate_f(a->cut + (b->cut - a->cut) * hit.at.u + (c->cut - a->cut) * hit.at.v)};
}
