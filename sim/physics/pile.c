#include <string.h>

#include "hash.h"
#include "physics/pile_inner.h"

static const float TOP_SPIN = 25;      /* radians per second */
static const float NO_SPEED = 1e-6f;   /* anything slower is snapped to rest, before it decays into denormals */
static const float HOLD_HERTZ = 9;     /* of the critically damped spring in the fingers */
static const float HOLD_STRENGTH = 25; /* in the held body's weights */
static const float HOLD_SPIN_DRAG = 6; /* per second */

Pile *pile_create(Arena *arena, const PileDef *def) {
    Pile *pile = ARENA_NEW(arena, Pile, 1);
    if (!pile) return NULL;
    pile->def = *def;
    pile_clear(pile);
    return pile;
}

void pile_clear(Pile *pile) {
    memset(pile->bodies, 0, sizeof pile->bodies);
    memset(pile->inner, 0, sizeof pile->inner);
    pile->dish = pile->surroundings.dish = affine_identity();
    pile->held = -1;
    pile->loads_changed = true;
}

Body *pile_bodies(Pile *pile) { return pile->bodies; }

int pile_add(Pile *pile, const Body *body) {
    for (int place = 0; place < PILE_BODIES; place++) {
        if (pile->bodies[place].shape) continue;
        pile->bodies[place] = (Body){.shape = body->shape,
                                     .now = body->now,
                                     .before = body->now,
                                     .velocity = body->velocity,
                                     .spin = body->spin,
                                     .scale = body->scale,
                                     .mass = body->mass,
                                     .speed = vec3_length(body->velocity),
                                     .soft_gap = FAR_GAP};
        pile_wake(pile, place);
        return place;
    }
    return -1;
}

void pile_remove(Pile *pile, int place) {
    pile_wake(pile, place);
    pile->bodies[place] = (Body){0};
    memset(&pile->inner[place], 0, sizeof *pile->inner);
    if (pile->held == place) pile->held = -1;
}

void pile_hold(Pile *pile, int place, Vec3 point, Vec3 target) {
    pile->held = place;
    pile->held_point = point;
    pile->held_target = target;
    if (place >= 0) pile_wake(pile, place);
}

static Vec3 no_faster_than(Vec3 velocity, float top) {
    float speed = vec3_length(velocity);
    return speed < NO_SPEED ? vec3_all(0) : speed > top ? vec3_scale(velocity, top / speed) : velocity;
}

/* Returns whether it moves. Adding zero turns -0 into +0, so that the lanes that share this row all write the same
 * bits. */
static bool move_dish(Pile *pile, Affine to) {
    Mat3 a = pile->dish.linear, b = to.linear;
    Vec3 turn = vec3_add(vec3_add(vec3_cross(a.x, b.x), vec3_cross(a.y, b.y)), vec3_cross(a.z, b.z));
    Motion *motion = &pile->motions[DISH];
    *motion = (Motion){.velocity = vec3_mad(vec3_all(0), vec3_sub(to.origin, pile->dish.origin), 1 / STEP_SECONDS),
                       .spin = vec3_mad(vec3_all(0), turn, 0.5f / STEP_SECONDS)};
    return vec3_length(motion->velocity) + vec3_length(motion->spin) > 0;
}

static Motion motion_of(const Body *body) {
    float inertia = body->mass * body->shape->gyration * square_f(body->scale);
    return (Motion){
        .velocity = body->velocity, .inverse_mass = 1 / body->mass, .spin = body->spin, .inverse_inertia = 1 / inertia};
}

void pile_begin_step(Pile *pile, const Surroundings *surroundings) {
    pile->surroundings = *surroundings;
    bool wake_all = move_dish(pile, surroundings->dish) || !surroundings->may_sleep;
    for (int place = 0; place < PILE_BODIES; place++) {
        Body *body = &pile->bodies[place];
        if (!body->shape) continue;
        body->before = body->now;
        body->hit.speed = 0;
        if (wake_all && body->asleep) pile_wake(pile, place);
    }
    if (surroundings->soft_moves) pile_wake_by_soft(pile);
    pile_collide(pile);
    for (int turn = 0; turn < pile->awake_count; turn++)
        pile->motions[pile->awake[turn]] = motion_of(&pile->bodies[pile->awake[turn]]);
    pile_pack_contacts(pile);
    pile_find_soft_contacts(pile);
    if (pile->loads_changed) pile_load_soft(pile);
}

static void pull_held(Pile *pile) {
    const Body *body = &pile->bodies[pile->held];
    Motion *motion = &pile->motions[pile->held];
    const float omega = 2 * PI * HOLD_HERTZ;
    Vec3 arm = quat_apply(body->now.rotation, pile->held_point);
    Vec3 miss = vec3_sub(pile->held_target, vec3_add(vec3_add(body->now.position, arm), motion_shift_at(motion, arm)));
    Vec3 wanted = no_faster_than(vec3_scale(miss, omega / 2), PILE_TOP_SPEED);
    Vec3 change = vec3_scale(vec3_sub(wanted, motion_velocity_at(motion, arm)), 2 * omega * SUBSTEP_SECONDS);
    change = no_faster_than(change, HOLD_STRENGTH * GRAVITY * SUBSTEP_SECONDS);
    /* The fingers carry the body, and only its weight swings it about them: a jerk would set it whirling. */
    Vec3 weight = vec3(0, GRAVITY * SUBSTEP_SECONDS * body->mass, 0);
    motion->velocity = vec3_add(motion->velocity, change);
    motion_push(motion, arm, weight);
    motion->spin = vec3_scale(motion->spin, 1 - HOLD_SPIN_DRAG * SUBSTEP_SECONDS);
}

static void advance(Motion *motion) {
    motion->shift = vec3_mad(motion->shift, motion->velocity, SUBSTEP_SECONDS);
    motion->turn = vec3_mad(motion->turn, motion->spin, SUBSTEP_SECONDS);
}

void pile_substep(Pile *pile) {
    Isa isa = pile->def.isa;
    for (int turn = 0; turn < pile->awake_count; turn++)
        pile->motions[pile->awake[turn]].velocity.y -= GRAVITY * SUBSTEP_SECONDS;
    if (pile->held >= 0) pull_held(pile);
    LANES_PICK(isa, pile_warm_start)(pile);
    pile_solve_soft_contacts(pile);
    LANES_PICK(isa, pile_solve)(pile);
    for (int turn = 0; turn < pile->awake_count; turn++) advance(&pile->motions[pile->awake[turn]]);
    advance(&pile->motions[DISH]);
    LANES_PICK(isa, pile_relax)(pile);
}

static void finish_body(Body *body, const Motion *motion) {
    body->now.position = vec3_add(body->now.position, motion->shift);
    body->now.rotation = quat_unit(quat_mul((Quat){vec3_scale(motion->turn, 0.5f), 1}, body->now.rotation));
    body->velocity = no_faster_than(motion->velocity, PILE_TOP_SPEED);
    body->spin = no_faster_than(motion->spin, TOP_SPIN);
    body->speed = (vec3_length(motion->shift) + vec3_length(motion->turn) * body_reach(body)) / STEP_SECONDS;
}

void pile_end_step(Pile *pile, bool soft_moves) {
    pile_unpack_contacts(pile);
    pile_finish_soft_contacts(pile);
    for (int turn = 0; turn < pile->awake_count; turn++)
        finish_body(&pile->bodies[pile->awake[turn]], &pile->motions[pile->awake[turn]]);
    pile->dish = pile->surroundings.dish;
    if (pile->awake_count && pile->surroundings.may_sleep) pile_sleep(pile, soft_moves);
}

float pile_kinetic_energy(const Pile *pile) {
    float energy = 0;
    for (const Body *body = pile->bodies; body < pile->bodies + PILE_BODIES; body++) {
        if (!body->shape) continue;
        float turning = body->shape->gyration * square_f(body->scale) * vec3_dot(body->spin, body->spin);
        energy += body->mass * (vec3_dot(body->velocity, body->velocity) + turning) / 2;
    }
    return energy;
}

uint64_t pile_hash(const Pile *pile, uint64_t hash) {
    for (int place = 0; place < PILE_BODIES; place++) {
        const Body *body = &pile->bodies[place];
        if (!body->shape) continue;
        const Vec4 motion[] = {vec4_of(body->velocity, body->scale), vec4_of(body->spin, body->mass)};
        hash = hash_add(hash, 2 * (uint64_t)place + body->asleep);
        hash = hash_bytes(hash_bytes(hash, &body->now, sizeof body->now), motion, sizeof motion);
        hash =
            hash_bytes(hash, pile->inner[place].impulses, sizeof(Impulses) * (size_t)pile->inner[place].impulse_count);
    }
    return hash;
}
