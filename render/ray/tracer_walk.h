/* The walk of one ray through a Tracer, for kernels to inline. */
#pragma once

#include "bvh_walk.h"
#include "ray/hit.h"

LANES_INLINE BvhHit trace_body(const Tracer *tracer, int body, Ray ray, float reach, Faces faces) {
    const Affine *inverse = &tracer->scene->bodies[body].inverse;
    Ray local = {affine_apply(*inverse, ray.origin), mat3_apply(inverse->linear, ray.direction)};
    return bvh_walk(tracer->tree_of[body], local, reach, faces);
}

/* The nearest way into a body. Light passes shadowless bodies by. */
LANES_INLINE Hit trace_scene(const Tracer *tracer, Ray ray, float reach) {
    BvhPending stack[BVH_STACK];
    BvhWalk walk = bvh_walk_begin(ray, FACES_BOTH, stack);
    Hit hit = {{.distance = reach, .triangle = -1}, -1};
    for (int body; (body = bvh_walk_next(&walk, stack, tracer->top.nodes, hit.at.distance)) >= 0;) {
        const Body *met = &tracer->scene->bodies[body];
        if (met->instance->shadowless) continue;
        BvhHit at =
            trace_body(tracer, body, ray, hit.at.distance, body_is(met, MATERIAL_GLASS) ? FACES_BOTH : FACES_FRONT);
        if (at.triangle >= 0) hit = (Hit){at, body};
    }
    return hit;
}
