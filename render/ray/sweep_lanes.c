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

static void trace_of_tree(const Tracer *tracer, Sweep *sweep, const Bvh *tree, const BvhCrossing *crossings, int count,
                          Faces faces) {
    for (int first = 0; first < count; first += BVH_STREAM_RAYS)
        trace_tree(tracer, sweep, tree, crossings + first, min_i(BVH_STREAM_RAYS, count - first), faces);
}

static int keep_glass(const Tracer *tracer, BvhCrossing *crossings, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        crossings[kept] = crossings[i];
        kept += body_is(&tracer->scene->bodies[crossings[i].id], MATERIAL_GLASS);
    }
    return kept;
}

/* One past the last for a body that is left out. */
static int tree_number(const Tracer *tracer, int body) {
    return tracer->tree_of[body] ? (int)(tracer->tree_of[body] - tracer->trees) : tracer->tree_count;
}

/* Tree t's crossings then lie in `by_tree` from starts[t] up to starts[t + 1], in their old order. */
static void sort_by_tree(const Tracer *tracer, Sweep *sweep, int count, int starts[MAX_MODELS + 1]) {
    for (int i = 0; i < count; i++) starts[tree_number(tracer, sweep->crossings[i].id)]++;
    for (int tree = 0; tree < tracer->tree_count; tree++) starts[tree + 1] += starts[tree];
    for (int i = count - 1; i >= 0; i--)
        sweep->by_tree[--starts[tree_number(tracer, sweep->crossings[i].id)]] = sweep->crossings[i];
}

/* Only glass has both faces; the rest then has its front. */
static void trace_crossings(const Tracer *tracer, Sweep *sweep, int crossings, Faces faces) {
    int starts[MAX_MODELS + 1] = {0};
    sort_by_tree(tracer, sweep, crossings, starts);
    for (int t = 0; t < tracer->tree_count; t++) {
        const Bvh *tree = &tracer->trees[t];
        BvhCrossing *own = sweep->by_tree + starts[t];
        const int count = starts[t + 1] - starts[t];
        trace_of_tree(tracer, sweep, tree, own, count, faces == FACES_BOTH ? FACES_FRONT : faces);
        if (faces == FACES_BOTH) trace_of_tree(tracer, sweep, tree, own, keep_glass(tracer, own, count), FACES_BACK);
    }
}

static void clear_hits(Sweep *sweep, int count) {
    for (int i = 0; i < count; i++) sweep->hits[i] = (Hit){{.distance = sweep->rays[i].reach, .triangle = -1}, -1};
}

void LANES_NAME(sweep_exits)(const Tracer *tracer, Sweep *sweep, int count) {
    clear_hits(sweep, count);
    for (int i = 0; i < count; i++) sweep->crossings[i] = (BvhCrossing){i, (int)sweep->rays[i].tag};
    trace_crossings(tracer, sweep, count, FACES_BACK);
}

/* Drops the crossings that miss their body's ball or are too wide to see it. Those whose ray starts in the ball stay,
 * and the rest become `far`. Returns how many stay. */
static int sort_crossings(const Tracer *tracer, Sweep *sweep, int count, int *far_count) {
    int near = 0, far = 0;
    for (int first = 0; first < count; first += LANES) {
        const int live = min_i(LANES, count - first);
        Vi rays = vi(0), ids = vi(0);
        Vf spread = vf(0), radius = vf(0);
        for (int i = 0; i < live; i++) {
            BvhCrossing crossing = sweep->crossings[first + i];
            rays[i] = crossing.ray, ids[i] = crossing.id;
            spread[i] = sweep->spreads[crossing.ray], radius[i] = tracer->scene->bodies[crossing.id].radius;
        }
        V4 ball = v4_gather_at(tracer->balls, sizeof(Vec4), ids);
        V3 to_middle = v3_sub(v3_of(ball), v3_of(v4_gather_at(&sweep->rays->origin, sizeof(StreamRay), rays)));
        Vf along = v3_dot(to_middle, v3_of(v4_gather_at(&sweep->rays->direction, sizeof(StreamRay), rays)));
        Vf half_chord2 = ball.w * ball.w - (v3_dot(to_middle, to_middle) - along * along);
        Vf half_chord = vf_sqrt(vf_max(half_chord2, vf(0))), from = along - half_chord;
        Mask met = (half_chord2 > 0.0f) & (along + half_chord > 0.0f) &
                   ((spread == 0.0f) | ((along - BODY_REACH * radius) * spread < SWEEP_WIDEST * radius));
        unsigned nears = mask_bits(met & (from <= 0.0f)), fars = mask_bits(met & (from > 0.0f));
        for (int i = 0; i < live; i++) {
            sweep->far[far] = sweep->crossings[near] = sweep->crossings[first + i];
            sweep->far_from[far] = from[i];
            near += (int)(nears >> i & 1), far += (int)(fars >> i & 1);
        }
    }
    *far_count = far;
    return near;
}

/* In a heap most rays end on a neighbour, and what lies behind that is never traced. */
static void trace_nearest_first(const Tracer *tracer, Sweep *sweep, int crossings, Faces faces) {
    int far, kept = 0;
    trace_crossings(tracer, sweep, sort_crossings(tracer, sweep, crossings, &far), faces);
    for (int i = 0; i < far; i++) {
        sweep->crossings[kept] = sweep->far[i];
        kept += sweep->far_from[i] < sweep->hits[sweep->far[i].ray].at.distance;
    }
    trace_crossings(tracer, sweep, kept, faces);
}

static void sweep_bodies(const Tracer *tracer, Sweep *sweep, int count, const bool *passed, Faces faces) {
    clear_hits(sweep, count);
    for (int first = 0; first < count;) {
        const int found = LANES_NAME(bvh_stream_cross)(&sweep->stream, &tracer->top, sweep->rays + first, count - first,
                                                       sweep->crossings, SWEEP_CROSSINGS);
        /* A full list may lack some of its last ray's crossings, so that ray begins the next. */
        const int next = found == SWEEP_CROSSINGS ? first + sweep->crossings[found - 1].ray : count;
        int kept = 0;
        for (int i = 0; i < found; i++) {
            const BvhCrossing crossing = {first + sweep->crossings[i].ray, sweep->crossings[i].id};
            sweep->crossings[kept] = crossing;
            kept += !passed || !passed[crossing.id];
        }
        trace_nearest_first(tracer, sweep, kept, faces);
        first = next;
    }
}

void LANES_NAME(sweep_entries)(const Tracer *tracer, Sweep *sweep, int count) {
    sweep_bodies(tracer, sweep, count, NULL, FACES_FRONT);
}

void LANES_NAME(sweep_surfaces)(const Tracer *tracer, Sweep *sweep, int count, const bool *passed) {
    memset(sweep->spreads, 0, (size_t)count * sizeof *sweep->spreads);
    sweep_bodies(tracer, sweep, count, passed, FACES_BOTH);
}
