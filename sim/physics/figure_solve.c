/* Everything here is a term of one quadratic in the links' new velocities, whose minimum is the step. */
#include "physics/figure_solve.h"

#include "physics/world.h"

/* A joint that would pass its limit is drawn back as if by this many times its link's inertia. */
static const float LIMIT_WEIGHT = 200;
/* The share of a limit's overshoot that one step takes back. */
static const float LIMIT_RECOVERY = 0.25f;
/* Friction is a drag that gives the full Coulomb force at the touch's last speed, or at this one if it was slower. */
static const float CREEP_SPEED = 0.004f; /* units a second */

/* The terms of a link and all that hangs on it, in its spin w and its pivot's velocity u:
 * (w.turning w + 2 w.coupling u + u.moving u) / 2 - w.twist - u.shove */
typedef struct {
    Mat3 turning, coupling, moving;
    Vec3 twist, shove;
} Terms;

/* A joint's terms in the relative spin r: r.weight r / 2 - r.impulse */
typedef struct {
    Mat3 weight;
    Vec3 impulse;
} Drive;

/* How a link's spin follows from its parent's spin p and its pivot's velocity u: free + by_parent p - by_pivot u */
typedef struct {
    Vec3 free;
    Mat3 by_parent, by_pivot;
} Response;

static inline Mat3 add(Mat3 a, Mat3 b) { return (Mat3){vec3_add(a.x, b.x), vec3_add(a.y, b.y), vec3_add(a.z, b.z)}; }
static inline Mat3 sub(Mat3 a, Mat3 b) { return (Mat3){vec3_sub(a.x, b.x), vec3_sub(a.y, b.y), vec3_sub(a.z, b.z)}; }
static inline Mat3 outer(Vec3 a, Vec3 b) { return (Mat3){vec3_scale(a, b.x), vec3_scale(a, b.y), vec3_scale(a, b.z)}; }
static inline Mat3 crossed(Vec3 r, Mat3 m) {
    return (Mat3){vec3_cross(r, m.x), vec3_cross(r, m.y), vec3_cross(r, m.z)};
}

/* The terms of a mass at `arm` from the pivot. */
static inline Terms point_mass(Vec3 arm, float mass, Vec3 momentum) {
    Vec3 moment = vec3_scale(arm, mass);
    return (Terms){.turning = sub(mat3_scaling(vec3_dot(moment, arm)), outer(moment, arm)),
                   .coupling = {{0, moment.z, -moment.y}, {-moment.z, 0, moment.x}, {moment.y, -moment.x, 0}},
                   .moving = mat3_scaling(mass),
                   .twist = vec3_cross(arm, momentum),
                   .shove = momentum};
}

static inline void gather(Terms *into, const Terms *terms) {
    into->turning = add(into->turning, terms->turning);
    into->coupling = add(into->coupling, terms->coupling);
    into->moving = add(into->moving, terms->moving);
    into->twist = vec3_add(into->twist, terms->twist);
    into->shove = vec3_add(into->shove, terms->shove);
}

static Terms free_motion(const Figure *figure, int i) {
    const LinkDef *def = &figure->defs[i];
    const Link *link = &figure->links[i];
    Vec3 momentum = vec3_mad(vec3_scale(link->velocity, def->mass), figure->forces[i], STEP_SECONDS);
    momentum.y -= def->mass * GRAVITY * STEP_SECONDS;
    Terms terms = point_mass(vec3_sub(link->centre, link->pivot), def->mass, momentum);
    terms.turning = add(terms.turning, mat3_scaling(def->inertia));
    terms.twist = vec3_mad(vec3_mad(terms.twist, link->spin, def->inertia), figure->torques[i], STEP_SECONDS);
    return terms;
}

static void find_touches(Figure *figure, const Mound *ground, int i, int end) {
    const Link *link = &figure->links[i];
    float radius = figure->defs[i].radius;
    Vec3 centre = link->ends[end], velocity = link_velocity_at(link, centre);
    Footing *footings = figure->footings[i][end];
    MoundGap gaps[MOUND_PARTS];
    Vec3 soon = vec3_mad(centre, velocity, STEP_SECONDS);
    bool clear = min_f(centre.y, soon.y) - radius > ground->ridge_height &&
                 square_f(soon.x) + square_f(soon.z) < square_f(ground->wall_radius - radius);
    if (!clear) mound_gaps(ground, centre, gaps);
    for (int part = 0; part < MOUND_PARTS; part++) {
        Footing before = footings[part];
        footings[part] = (Footing){0};
        if (clear || figure->touch_count == MAX_GROUND_TOUCHES) continue;
        Vec3 normal = gaps[part].normal;
        float depth = radius - gaps[part].distance, approach = -vec3_dot(velocity, normal);
        if (depth + max_f(approach, 0) * STEP_SECONDS <= 0) continue;
        figure->touches[figure->touch_count++] = (GroundTouch){vec3_mad(centre, normal, -radius),
                                                               normal,
                                                               depth,
                                                               approach,
                                                               before.load,
                                                               before.slip,
                                                               i,
                                                               end,
                                                               (MoundPart)part};
    }
}

/* The normal force that a touch would give, were it closing at `approach` all through the step. */
static float pressure(const GroundTouch *touch, const Surface *surface, float approach) {
    return surface->stiffness * (touch->depth + approach * STEP_SECONDS) + surface->damping * approach;
}

static Vec3 sliding(const Figure *figure, const GroundTouch *touch) {
    Vec3 velocity = link_velocity_at(&figure->links[touch->link], touch->point);
    return vec3_mad(velocity, touch->normal, -vec3_dot(velocity, touch->normal));
}

static void press(Terms *terms, const Figure *figure, GroundTouch *touch) {
    const Surface *surface = &figure->defs[touch->link].on_ground;
    if (touch->load == 0) {
        touch->load = max_f(surface->stiffness * (touch->depth + touch->approach * STEP_SECONDS), 0);
        touch->slip = vec3_length(sliding(figure, touch));
    }
    float full_speed = max_f(touch->slip, CREEP_SPEED);
    float across = STEP_SECONDS * surface->friction * figure->traction * touch->load / full_speed;
    float along = STEP_SECONDS * (surface->stiffness * STEP_SECONDS + surface->damping) - across;
    Vec3 normal = touch->normal, arm = vec3_sub(touch->point, figure->links[touch->link].pivot);
    Terms own = point_mass(arm, across, vec3_scale(normal, STEP_SECONDS * surface->stiffness * touch->depth));
    Vec3 lever = vec3_cross(arm, normal), weighted = vec3_scale(lever, along);
    own.turning = add(own.turning, outer(weighted, lever));
    own.coupling = add(own.coupling, outer(weighted, normal));
    own.moving = add(own.moving, outer(vec3_scale(normal, along), normal));
    gather(terms, &own);
}

static void remember_touch(Figure *figure, GroundTouch *touch) {
    float approach = -vec3_dot(link_velocity_at(&figure->links[touch->link], touch->point), touch->normal);
    float speed = vec3_length(sliding(figure, touch));
    touch->load = max_f(pressure(touch, &figure->defs[touch->link].on_ground, approach), 0);
    touch->slip = speed > CREEP_SPEED ? speed : 0;
    figure->footings[touch->link][touch->end][touch->part] = (Footing){touch->load, touch->slip};
}

/* Scaling the gains down by the excess gives exactly the limit once the motion is steady. */
static Drive motor_drive(const Motor *motor, const Link *link, const Link *parent, Vec3 spin) {
    Vec3 error = quat_arc(link->turn, quat_mul(parent->turn, motor->target));
    Vec3 pull = vec3_mad(motor->torque, error, motor->stiffness);
    pull = vec3_mad(pull, quat_apply(parent->turn, motor->spin), motor->damping);
    float drag = motor->damping + motor->stiffness * STEP_SECONDS;
    float wanted = vec3_length(vec3_mad(pull, spin, -drag));
    float share = STEP_SECONDS * (wanted > motor->limit ? motor->limit / wanted : 1);
    return (Drive){mat3_scaling(drag * share), vec3_scale(pull, share)};
}

/* Holds the turn about a unit direction from going any further than `room` radians; less than none draws it back. */
static void stop(Drive *drive, Vec3 direction, float room, Vec3 spin, float weight) {
    if (vec3_dot(spin, direction) * STEP_SECONDS < room) return;
    float speed = room * (room < 0 ? LIMIT_RECOVERY : 1) / STEP_SECONDS;
    drive->weight = add(drive->weight, outer(vec3_scale(direction, weight), direction));
    drive->impulse = vec3_mad(drive->impulse, direction, weight * speed);
}

/* Each limit acts only along its own direction, so it can take energy but never give any. */
static Drive joint_drive(const Figure *figure, int i) {
    const LinkDef *def = &figure->defs[i];
    const Link *link = &figure->links[i], *parent = &figure->links[def->parent];
    Vec3 spin = vec3_sub(link->spin, parent->spin), limits = figure->limits[i];
    Drive drive = motor_drive(&figure->motors[i], link, parent, spin);
    Quat turn = quat_mul(quat_inverse(parent->turn), link->turn);
    float along = vec3_dot(turn.v, def->axis), unswung = max_f(along * along + turn.w * turn.w, 1e-6f);
    float twist = (turn.w < 0 ? -along : along) / sqrtf(unswung), weight = LIMIT_WEIGHT * def->inertia;
    Vec3 fixed = quat_apply(parent->turn, def->axis), moved = quat_apply(link->turn, def->axis);
    Vec3 about = vec3_unit(vec3_add(fixed, moved)), swing = vec3_cross(fixed, moved);
    stop(&drive, about, 2 * (limits.y - twist), spin, weight);
    stop(&drive, vec3_neg(about), 2 * (twist - limits.x), spin, weight);
    if (def->play > 0) {
        stop(&drive, vec3_unit(swing), 2 * (limits.z - sqrtf(max_f(1 - unswung, 0))), spin, weight);
    } else {
        drive.weight = add(drive.weight, sub(mat3_scaling(weight), outer(vec3_scale(about, weight), about)));
        drive.impulse = vec3_mad(drive.impulse, swing, -weight * LIMIT_RECOVERY / STEP_SECONDS);
    }
    return drive;
}

/* Takes the link's own spin out of its terms, which are then in its parent's spin. */
static inline Response eliminate(Terms *terms, Drive drive) {
    Mat3 give = mat3_inverse(add(terms->turning, drive.weight)), back = mat3_transpose(terms->coupling);
    Response response = {mat3_apply(give, vec3_add(terms->twist, drive.impulse)), mat3_mul(give, drive.weight),
                         mat3_mul(give, terms->coupling)};
    terms->turning = sub(drive.weight, mat3_mul(drive.weight, response.by_parent));
    terms->coupling = mat3_mul(drive.weight, response.by_pivot);
    terms->moving = sub(terms->moving, mat3_mul(back, response.by_pivot));
    terms->twist = vec3_sub(mat3_apply(drive.weight, response.free), drive.impulse);
    terms->shove = vec3_sub(terms->shove, mat3_apply(back, response.free));
    return response;
}

/* Restates the terms about a pivot from which theirs lies at `arm`. */
static inline void shift(Terms *terms, Vec3 arm) {
    Mat3 coupling = add(terms->coupling, crossed(arm, terms->moving));
    Mat3 before = crossed(arm, mat3_transpose(terms->coupling)), after = crossed(arm, mat3_transpose(coupling));
    terms->turning = add(terms->turning, add(before, mat3_transpose(after)));
    terms->coupling = coupling;
    terms->twist = vec3_add(terms->twist, vec3_cross(arm, terms->shove));
}

static inline void follow(Link *link, const Response *response, Vec3 parent_spin, Vec3 pivot_velocity) {
    Vec3 spin = vec3_add(response->free, mat3_apply(response->by_parent, parent_spin));
    link->spin = vec3_sub(spin, mat3_apply(response->by_pivot, pivot_velocity));
    link->velocity = vec3_add(pivot_velocity, vec3_cross(link->spin, vec3_sub(link->centre, link->pivot)));
}

static void sweep(Figure *figure, Terms *terms) {
    static const Link WORLD = {.turn.w = 1};
    Response responses[MAX_LINKS];
    Link *links = figure->links;
    for (int i = figure->count - 1; i > 0; i--) {
        int parent = figure->defs[i].parent;
        responses[i] = eliminate(&terms[i], joint_drive(figure, i));
        shift(&terms[i], vec3_sub(links[i].pivot, links[parent].pivot));
        gather(&terms[parent], &terms[i]);
    }
    responses[0] = eliminate(&terms[0], motor_drive(&figure->motors[0], &links[0], &WORLD, links[0].spin));
    follow(&links[0], &responses[0], WORLD.spin, mat3_apply(mat3_inverse(terms[0].moving), terms[0].shove));
    for (int i = 1; i < figure->count; i++) {
        const Link *parent = &links[figure->defs[i].parent];
        follow(&links[i], &responses[i], parent->spin, link_velocity_at(parent, links[i].pivot));
    }
}

void figure_solve(Figure *figure, const Mound *ground) {
    Terms terms[MAX_LINKS];
    figure->touch_count = 0;
    terms[0] = free_motion(figure, 0);
    for (int i = 1; i < figure->count; i++) terms[i] = free_motion(figure, i);
    for (int i = 0; i < figure->count; i++)
        for (int end = 0; end < LINK_ENDS; end++) find_touches(figure, ground, i, end);
    for (int t = 0; t < figure->touch_count; t++) press(&terms[figure->touches[t].link], figure, &figure->touches[t]);
    sweep(figure, terms);
    for (int t = 0; t < figure->touch_count; t++) remember_touch(figure, &figure->touches[t]);
}
