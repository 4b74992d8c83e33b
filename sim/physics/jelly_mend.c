/* Keeps a jelly's tets from turning inside out. */
#include "physics/jelly_body.h"

/* A step that leaves a tet with less than this share of its volume is mended, in at most so many sweeps. */
static const float MEND_DET = 0.12f;
static const int MAX_MENDS = 24;
/* If that leaves less than this, the whole jelly relaxes by a share that doubles each time, and at last is 1. */
static const float LEAST_DET = 0.03f;
enum { RELAXATIONS = 6, FIT_ITERATIONS = 60 };

static float measure_tets(Jelly *jelly) {
    float per_cell = 1 / jelly_cell_size(jelly);
    for (int i = 0; i < jelly->node_count; i++)
        jelly_set_trial(jelly, jelly->nodes[i], vec3_scale(jelly->position[jelly->nodes[i]], per_cell));
    return LANES_PICK(jelly->isa, jelly_smallest_det)(jelly);
}

/* With no stiffness, a sweep moves only the nodes of crushed tets. All count as equally heavy: a light node between
 * heavy ones would only be passed to and fro. It goes on from measure_tets. */
static float uncrush(Jelly *jelly) {
    for (int i = 0; i < jelly->node_count; i++) jelly->trial[jelly->nodes[i]].w = 1;
    float det = 0;
    for (int sweep = 0; sweep < MAX_MENDS && det < MEND_DET; sweep++) {
        LANES_PICK(jelly->isa, jelly_solve)(jelly, 0, 0);
        det = LANES_PICK(jelly->isa, jelly_smallest_det)(jelly);
    }
    for (int i = 0; i < jelly->node_count; i++) {
        int node = jelly->nodes[i];
        jelly->position[node] = vec3_scale(vec3_of(jelly->trial[node]), jelly_cell_size(jelly));
        jelly->trial[node].w = 1 / jelly->mass[node];
    }
    return det;
}

/* The rest shape, placed and turned to lie nearest to the jelly (Müller et al. 2016), but no lower than it. */
static Affine rigid_fit(const Jelly *jelly) {
    Vec3 centre = jelly_rigid_motion(jelly).centre;
    Mat3 spread = {0};
    for (int i = 0; i < jelly->node_count; i++) {
        int node = jelly->nodes[i];
        Vec3 now = vec3_scale(vec3_sub(jelly->position[node], centre), jelly->mass[node] / jelly->total_mass);
        Vec3 rest = vec3_sub(jelly_node_rest(jelly, node), jelly->rest_centre);
        spread = mat3_add_outer(spread, now, rest);
    }
    Quat turn = quat_identity();
    for (int i = 0; i < FIT_ITERATIONS; i++) {
        Mat3 axes = quat_matrix(turn);
        Vec3 torque = vec3_add(vec3_add(vec3_cross(axes.x, spread.x), vec3_cross(axes.y, spread.y)),
                               vec3_cross(axes.z, spread.z));
        float size = vec3_length(spread.x) + vec3_length(spread.y) + vec3_length(spread.z) + 1e-12f;
        turn = quat_unit(quat_mul((Quat){vec3_scale(torque, 0.5f / size), 1}, turn));
    }
    Mat3 linear = mat3_scale(quat_matrix(turn), jelly->scale);
    Affine fit = {linear, vec3_sub(centre, mat3_apply(linear, jelly->rest_centre))};
    float lowest = 1e30f, lowest_fitted = 1e30f;
    for (int i = 0; i < jelly->node_count; i++) {
        lowest = min_f(jelly->position[jelly->nodes[i]].y, lowest);
        lowest_fitted = min_f(affine_apply(fit, jelly_node_rest(jelly, jelly->nodes[i])).y, lowest_fitted);
    }
    fit.origin.y += max_f(lowest - lowest_fitted, 0);
    return fit;
}

void jelly_draw_towards(Jelly *jelly, Affine pose, float share) {
    for (int i = 0; i < jelly->node_count; i++) {
        int node = jelly->nodes[i];
        jelly->position[node] =
            vec3_lerp(affine_apply(pose, jelly_node_rest(jelly, node)), jelly->position[node], 1 - share);
        jelly->velocity[node] = vec3_scale(jelly->velocity[node], 1 - share);
    }
}

/* The last resort ends, if it must, in the rest shape: so no step leaves a tet inside out, and none can jam. */
void jelly_mend(Jelly *jelly) {
    float det = measure_tets(jelly);
    if (det < MEND_DET) det = uncrush(jelly);
    for (int halvings = RELAXATIONS - 1; halvings >= 0 && det < LEAST_DET; halvings--) {
        jelly_draw_towards(jelly, rigid_fit(jelly), 1.0f / (float)(1 << halvings));
        det = measure_tets(jelly);
        if (det < MEND_DET) det = uncrush(jelly);
    }
    jelly->min_det = det;
}
