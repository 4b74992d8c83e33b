/* A jelly's motion. */
#include <string.h>

#include "hash.h"
#include "physics/jelly_body.h"

static const float MAX_SPEED = 12; /* units a second: under half a cell in a substep */

static inline Vec3 rigid_velocity(const RigidMotion *motion, Vec3 at) {
    return vec3_add(motion->velocity, vec3_cross(motion->spin, vec3_sub(at, motion->centre)));
}

static RigidMotion fit_rigid_motion(const Jelly *jelly, const Vec3 *velocity) {
    RigidMotion motion = {0};
    for (int i = 0; i < jelly->node_count; i++) {
        int node = jelly->nodes[i];
        motion.centre = vec3_mad(motion.centre, jelly->position[node], jelly->mass[node]);
        motion.velocity = vec3_mad(motion.velocity, velocity[node], jelly->mass[node]);
    }
    motion.centre = vec3_scale(motion.centre, 1 / jelly->total_mass);
    motion.velocity = vec3_scale(motion.velocity, 1 / jelly->total_mass);

    Vec3 momentum = {0}, squares = {0}, products = {0};
    for (int i = 0; i < jelly->node_count; i++) {
        int node = jelly->nodes[i];
        Vec3 arm = vec3_sub(jelly->position[node], motion.centre), moment = vec3_scale(arm, jelly->mass[node]);
        momentum = vec3_add(momentum, vec3_cross(moment, vec3_sub(velocity[node], motion.velocity)));
        squares = vec3_add(squares, vec3_mul(moment, arm));
        products = vec3_sub(products, vec3_mul(moment, vec3(arm.y, arm.z, arm.x)));
    }
    Mat3 inertia = {{squares.y + squares.z, products.x, products.z},
                    {products.x, squares.x + squares.z, products.y},
                    {products.z, products.y, squares.x + squares.y}};
    motion.spin = mat3_apply(mat3_inverse(inertia), momentum);
    return motion;
}

RigidMotion jelly_rigid_motion(const Jelly *jelly) { return fit_rigid_motion(jelly, jelly->velocity); }

static float kept(float rate) { return 1 / (1 + rate * STEP_SECONDS); }

static void damp(Jelly *jelly) {
    const JellyForces *forces = &jelly->forces;
    RigidMotion before = jelly_rigid_motion(jelly), after = before;
    float sway = kept(forces->sway_damping), flex = kept(forces->flex_damping);
    Vec3 drift = vec3_sub(before.velocity, forces->ground_velocity);
    after.velocity = vec3_add(forces->ground_velocity, vec3_mul(drift, vec3(sway, kept(forces->bob_damping), sway)));
    after.spin = vec3_scale(before.spin, sway);
    RigidMotion added = {before.centre, vec3_mad(after.velocity, before.velocity, -flex),
                         vec3_mad(after.spin, before.spin, -flex)};
    for (int i = 0; i < jelly->node_count; i++) {
        int node = jelly->nodes[i];
        jelly->velocity[node] = vec3_mad(rigid_velocity(&added, jelly->position[node]), jelly->velocity[node], flex);
    }
}

void jelly_begin_step(Jelly *jelly, const JellyForces *forces) {
    jelly->forces = *forces;
    damp(jelly);
    for (int i = 0; i < jelly->node_count; i++) {
        int node = jelly->nodes[i];
        Vec3 home = affine_apply(forces->home, jelly_node_rest(jelly, node));
        jelly->bias[node] = vec3_mad(vec3_add(forces->gravity, jelly->load[node]), home, square_f(forces->tether));
    }
}

/* Stiffness grows with the size, so that a giant sags and sways in proportion. */
void jelly_substep(Jelly *jelly) {
    const JellyForces *forces = &jelly->forces;
    const float h = SUBSTEP_SECONDS, tether = square_f(forces->tether), cell = jelly_cell_size(jelly),
                per_cell = 1 / cell;
    for (int i = 0; i < jelly->node_count; i++) {
        int node = jelly->nodes[i];
        Vec3 velocity = vec3_mad(jelly->velocity[node], vec3_mad(jelly->bias[node], jelly->position[node], -tether), h);
        jelly_set_trial(jelly, node, vec3_scale(vec3_mad(jelly->position[node], velocity, h), per_cell));
    }

    float stiffness = jelly->scale * square_f(h * per_cell);
    LANES_PICK(jelly->isa, jelly_solve)(jelly, forces->shear * stiffness, forces->bulk * stiffness);

    for (int i = 0; i < jelly->node_count; i++) {
        int node = jelly->nodes[i];
        Vec3 before = jelly->position[node], moved = vec3_sub(vec3_scale(vec3_of(jelly->trial[node]), cell), before);
        if (vec3_dot(moved, moved) > square_f(MAX_SPEED * h)) moved = vec3_scale(vec3_unit(moved), MAX_SPEED * h);
        jelly->velocity[node] = vec3_scale(moved, 1 / h);
        jelly->position[node] = vec3_add(before, moved);
    }
}

static void remember(Jelly *jelly) {
    Vec3 *oldest = jelly->history[JELLY_HISTORY - 1];
    for (int age = JELLY_HISTORY - 1; age > 0; age--) jelly->history[age] = jelly->history[age - 1];
    jelly->history[0] = oldest;
    memcpy(oldest, jelly->position, sizeof(Vec3) * (size_t)lattice_node_count(jelly->lattice));
}

static void measure_speeds(Jelly *jelly) {
    float top = 0, sum = 0;
    for (int i = 0; i < jelly->node_count; i++) {
        int node = jelly->nodes[i];
        float square = vec3_dot(jelly->velocity[node], jelly->velocity[node]);
        top = max_f(square, top);
        sum += square * jelly->mass[node];
    }
    jelly->top_speed = sqrtf(top);
    jelly->mean_square_speed = sum / jelly->total_mass;
}

void jelly_end_step(Jelly *jelly) {
    jelly_mend(jelly);
    remember(jelly);
    measure_speeds(jelly);
}

void jelly_sleep_step(Jelly *jelly) {
    memset(jelly->velocity, 0, sizeof(Vec3) * (size_t)lattice_node_count(jelly->lattice));
    jelly->top_speed = jelly->mean_square_speed = 0;
    remember(jelly);
}

void jelly_flex(Jelly *jelly, Vec3 (*field)(Vec3 rest), float strength) {
    Vec3 *added = jelly->bias; /* free between steps */
    for (int i = 0; i < jelly->node_count; i++)
        added[jelly->nodes[i]] = vec3_scale(field(jelly_node_rest(jelly, jelly->nodes[i])), strength);
    RigidMotion rigid = fit_rigid_motion(jelly, added);
    for (int i = 0; i < jelly->node_count; i++) {
        int node = jelly->nodes[i];
        Vec3 change = vec3_sub(added[node], rigid_velocity(&rigid, jelly->position[node]));
        jelly->velocity[node] = vec3_add(jelly->velocity[node], change);
    }
    measure_speeds(jelly);
}

void jelly_kick(Jelly *jelly, Vec3 velocity, Vec3 rest, float radius) {
    for (int i = 0; i < jelly->node_count; i++) {
        int node = jelly->nodes[i];
        float share = smoothstep_f(radius, 0, vec3_distance(jelly_node_rest(jelly, node), rest));
        jelly->velocity[node] = vec3_mad(jelly->velocity[node], velocity, share);
    }
    measure_speeds(jelly);
}

float jelly_kinetic_energy(const Jelly *jelly) {
    return jelly->mean_square_speed * jelly->total_mass * jelly->scale * jelly->scale * jelly->scale / 2;
}

uint64_t jelly_hash(const Jelly *jelly, uint64_t hash) {
    for (int i = 0; i < jelly->node_count; i++) {
        const Vec3 state[2] = {jelly->position[jelly->nodes[i]], jelly->velocity[jelly->nodes[i]]};
        hash = hash_bytes(hash, state, sizeof state);
    }
    return hash_bytes(hash, &jelly->scale, sizeof jelly->scale);
}
