#include "ray/sweep.h"

#include "lanes_maths.h"

static const float BODY_REACH = 2; /* most of a body lies within this many radii of its middle */

static void trace_tree(const Tracer *tracer, Sweep *sweep, const Bvh *tree, const BvhCrossing *crossings, int count,
                       Faces faces) {
    for (int i = 0; i < count; i++) {
        const StreamRay *ray = &sweep->rays[crossings[i].ray];
        const Row *to_body = (const Row *)tracer->to_body[crossings[i].id];
        Row *local = (Row *)&sweep->local[i];
        local[0] = to_body[0] * ray->origin.x + to_body[1] * ray->origin.y + to_body[2] * ray->origin.z + to_body[3];
        local[1] = to_body[0] * ray->direction.x + to_body[1] * ray->direction.y + to_body[2] * ray->direction.z;
        sweep->local[i].reach = sweep->hits[crossings[i].ray].at.distance;
    }
    LANES_NAME(bvh_stream_trace)(&sweep->stream, tree, sweep->local, count, faces, sweep->local_hits);
    for (int i = 0; i < count; i++) {
        Hit *hit = &sweep->hits[crossings[i].ray];
        if (sweep->local_hits[i].triangle >= 0 && sweep->local_hits[i].distance < hit->at.distance)
            *hit = (Hit){sweep->local_hits[i], crossings[i].id};
    }
}

/* Takes the crossings out of the list one tree at a time. */
static void trace_crossings(const Tracer *tracer, Sweep *sweep, int rays, int crossings, Faces faces) {
    for (int i = 0; i < rays; i++) sweep->hits[i] = (Hit){{.distance = sweep->rays[i].reach, .triangle = -1}, -1};
    while (crossings) {
        const Bvh *tree = tracer->tree_of[sweep->crossings[0].id];
        int taken = 0, left = 0;
        for (int i = 0; i < crossings; i++) {
            BvhCrossing crossing = sweep->crossings[i];
            bool same = tracer->tree_of[crossing.id] == tree;
            sweep->of_tree[taken] = sweep->crossings[left] = crossing;
            taken += same, left += !same;
        }
        crossings = left;
        for (int first = 0; tree && first < taken; first += BVH_STREAM_RAYS)
            trace_tree(tracer, sweep, tree, sweep->of_tree + first, min_i(BVH_STREAM_RAYS, taken - first), faces);
    }
}

void LANES_NAME(sweep_exits)(const Tracer *tracer, Sweep *sweep, int count) {
    for (int i = 0; i < count; i++) sweep->crossings[i] = (BvhCrossing){i, (int)sweep->rays[i].tag};
    trace_crossings(tracer, sweep, count, count, FACES_BACK);
}

void LANES_NAME(sweep_entries)(const Tracer *tracer, Sweep *sweep, int count) {
    int found = LANES_NAME(bvh_stream_cross)(&sweep->stream, &tracer->top, sweep->rays, count, sweep->crossings,
                                             SWEEP_CROSSINGS),
        kept = 0;
    for (int i = 0; i < found; i++) {
        BvhCrossing crossing = sweep->crossings[kept] = sweep->crossings[i];
        const StreamRay *ray = &sweep->rays[crossing.ray];
        Vec4 middle = tracer->middles[crossing.id];
        float nearest = vec3_dot(vec3_sub(vec3_of(middle), ray->origin), ray->direction) - BODY_REACH * middle.w;
        kept += nearest * sweep->spreads[crossing.ray] < SWEEP_WIDEST * middle.w;
    }
    trace_crossings(tracer, sweep, count, kept, FACES_FRONT);
}
