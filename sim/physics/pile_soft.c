/* Contacts with soft bodies. A point of a jelly is lighter than the body that leans on it, and its own solver undoes
 * most of each impulse, so velocities say little here: both the gap and the slip are held by their positions. */
#include "physics/pile_inner.h"

static const float SOFT_MARGIN = 0.008f;     /* wider than between bodies, since the surface moves too */
static const float SEARCHING_DRIFT = 0.003f; /* contacts are found afresh after this much movement... */
static const float SEARCHING_SPEED = 0.15f;  /* ...or above this many units per second */
static const float WAKING_DRIFT = 0.002f;    /* of the surface under a sleeper */
static const float WAKING_APPROACH = 0.005f; /* of any other surface */

static const float CORRECTION = 0.4f; /* the share of an overlap or a slip that one substep undoes */
static const float PARTING_SPEED = 4; /* units per second; the fastest that an overlap is undone */
static const float FRICTION = 0.6f;
static const float ROLLING_ARM = 0.008f; /* the torque that a contact resists, over its load */

/* The pull that a contact bears, over the body's weight. Tack sets with time, so a slide slows down and ends. */
static const float FRESH_TACK = 0.38f, SET_TACK = 2;
static const float TACK_REACH = 0.002f;  /* the gap at which it lets go */
static const float PEELING_SPEED = 0.7f; /* units per second; above it, each step undoes PEELING_STEPS of setting */
enum { PEELING_STEPS = 8 };

static bool is_near_soft(const Pile *pile, const Body *body, float margin) {
    Box box = pile->surroundings.soft_bounds;
    Vec3 at = body->now.position;
    return vec3_largest(vec3_max(vec3_sub(box.low, at), vec3_sub(at, box.high))) < body_reach(body) + margin;
}

/* The soft surfaces that come within `margin` of a body's bounding sphere. */
static int touch_bounds(const Pile *pile, const Body *body, float margin, JellyTouch *touches) {
    const SoftBodies *soft = &pile->def.soft;
    if (!is_near_soft(pile, body, margin)) return 0;
    return soft->touch(soft->context, body->now.position, body_reach(body), margin, touches);
}

bool pile_bears_loose_jelly(const Pile *pile, int place) {
    const BodyInner *inner = &pile->inner[place];
    for (int i = 0; i < inner->soft_count; i++)
        if (pile->def.soft.is_loose(pile->def.soft.context, &inner->soft[i].anchor)) return true;
    return false;
}

float pile_soft_intrusion(const Pile *pile, int place) {
    JellyTouch touches[PILE_MAX_TOUCHES];
    return touch_bounds(pile, &pile->bodies[place], 0, touches) ? -touches[0].separation : 0;
}

static bool is_disturbed(const Pile *pile, int place) {
    const BodyInner *inner = &pile->inner[place];
    if (pile_bears_loose_jelly(pile, place)) return true;
    for (const SoftContact *c = inner->soft; c < inner->soft + inner->soft_count; c++)
        if (vec3_distance(jelly_position_at(&c->anchor), c->start) > WAKING_DRIFT) return true;
    return pile_soft_intrusion(pile, place) > inner->intrusion + WAKING_APPROACH;
}

void pile_wake_by_soft(Pile *pile) {
    for (int place = 0; place < PILE_BODIES; place++)
        if (pile->bodies[place].asleep && is_disturbed(pile, place)) pile_wake(pile, place);
}

static SoftContact make_contact(const Pile *pile, int place, int sphere, const JellyTouch *touch) {
    const BodyInner *inner = &pile->inner[place];
    Vec3 point = vec3_mad(spheres_centre(&inner->spheres, sphere), touch->normal, -inner->spheres.radius[sphere]);
    SoftContact c = {.anchor = touch->anchor,
                     .sphere = sphere,
                     .normal = touch->normal,
                     .arm = vec3_sub(point, pile->bodies[place].now.position),
                     .start = jelly_position_at(&touch->anchor),
                     .gap = touch->separation,
                     .inverse_mass = jelly_inverse_mass_at(&touch->anchor)};
    for (const SoftContact *old = inner->soft; old < inner->soft + inner->soft_count; old++)
        if (old->sphere == sphere && vec3_dot(old->normal, c.normal) > 0.9f) c.slip = old->slip;
    return c;
}

/* Keeps the nearest, in order. */
static int insert_contact(SoftContact *contacts, int count, SoftContact contact) {
    int at = count;
    for (; at > 0 && contact.gap < contacts[at - 1].gap; at--)
        if (at < SOFT_CONTACTS) contacts[at] = contacts[at - 1];
    if (at < SOFT_CONTACTS) contacts[at] = contact;
    return min_i(count + 1, SOFT_CONTACTS);
}

static void search(Pile *pile, int place, float margin) {
    BodyInner *inner = &pile->inner[place];
    const SoftBodies *soft = &pile->def.soft;
    SoftContact found[SOFT_CONTACTS];
    int count = 0;
    for (int i = 0; i < inner->spheres.count; i++) {
        JellyTouch touches[PILE_MAX_TOUCHES];
        int more =
            soft->touch(soft->context, spheres_centre(&inner->spheres, i), inner->spheres.radius[i], margin, touches);
        for (int k = 0; k < more; k++) count = insert_contact(found, count, make_contact(pile, place, i, &touches[k]));
    }
    for (int i = 0; i < count; i++) inner->soft[i] = found[i];
    inner->soft_count = count;
    inner->searched = true;
}

/* A body that has hardly moved against the jelly keeps its contacts. That is quicker, and a surface's normal can jump
 * between two nearby points, which would make it twitch. */
static bool keeps_contacts(const Body *body, const BodyInner *inner, float surface_speed) {
    bool keeps = inner->searched && surface_speed < SEARCHING_SPEED && body->speed < SEARCHING_SPEED;
    for (int i = 0; i < inner->soft_count; i++) keeps &= vec3_length(inner->soft[i].drift) < SEARCHING_DRIFT;
    return keeps && inner->soft_count;
}

static void refresh_contacts(Pile *pile, int place) {
    const Body *body = &pile->bodies[place];
    BodyInner *inner = &pile->inner[place];
    if (keeps_contacts(body, inner, pile->surroundings.soft_speed)) return;
    JellyTouch touches[PILE_MAX_TOUCHES];
    float margin = SOFT_MARGIN + body_travel(body), surface_speed = 0;
    int count = touch_bounds(pile, body, margin, touches);
    for (int i = 0; i < count; i++)
        surface_speed = max_f(surface_speed, vec3_length(jelly_velocity_at(&touches[i].anchor)));
    if (!count)
        inner->soft_count = 0;
    else if (!keeps_contacts(body, inner, surface_speed))
        search(pile, place, margin + min_f(surface_speed, PILE_TOP_SPEED) * STEP_SECONDS);
}

static void find_contacts(Pile *pile, int place) {
    Body *body = &pile->bodies[place];
    BodyInner *inner = &pile->inner[place];
    refresh_contacts(pile, place);
    body->soft_gap = FAR_GAP;
    for (SoftContact *c = inner->soft; c < inner->soft + inner->soft_count; c++) {
        c->given = vec3_all(0);
        c->closing = vec3_dot(
            vec3_sub(jelly_velocity_at(&c->anchor), motion_velocity_at(&pile->motions[place], c->arm)), c->normal);
        body->soft_gap = min_f(body->soft_gap, c->gap);
    }
    bool sticks = body->soft_gap < TACK_REACH && body->speed < PEELING_SPEED;
    inner->stuck_steps = clamp_i(inner->stuck_steps + (sticks ? 1 : -PEELING_STEPS), 0, SETTING_STEPS);
}

void pile_find_soft_contacts(Pile *pile) {
    for (int turn = 0; turn < pile->awake_count; turn++) find_contacts(pile, pile->awake[turn]);
}

static Vec3 across(Vec3 v, Vec3 normal) { return vec3_mad(v, normal, -vec3_dot(v, normal)); }

static Vec3 moved_from_anchor(const Motion *motion, const SoftContact *c) {
    return vec3_sub(motion_shift_at(motion, c->arm), vec3_sub(jelly_position_at(&c->anchor), c->start));
}

static void solve_contact(Motion *motion, SoftContact *c, float tack) {
    Vec3 moved = moved_from_anchor(motion, c);
    Vec3 velocity = vec3_sub(motion_velocity_at(motion, c->arm), jelly_velocity_at(&c->anchor));
    float gap = c->gap + vec3_dot(moved, c->normal), parting = vec3_dot(velocity, c->normal);
    float allowed = gap > 0 ? gap / SUBSTEP_SECONDS : max_f(gap * (CORRECTION / SUBSTEP_SECONDS), -PARTING_SPEED);
    float hold = tack * saturate_f(1 - gap / TACK_REACH);
    float push = max_f(-(parting + allowed) / (motion_give(motion, c->arm, c->normal) + c->inverse_mass), -hold);
    if (push == 0 && hold == 0) {
        c->slip = vec3_neg(moved);
        return;
    }
    Vec3 slip = across(vec3_add(c->slip, moved), c->normal);
    Vec3 friction = vec3_scale(vec3_mad(across(velocity, c->normal), slip, CORRECTION / SUBSTEP_SECONDS),
                               -1 / (motion_most_give(motion, c->arm) + c->inverse_mass));
    float load = max_f(push, 0) + hold, share = min_f(FRICTION * load / max_f(vec3_length(friction), 1e-15f), 1);
    if (share < 1) c->slip = vec3_sub(vec3_scale(slip, share), moved);

    Vec3 impulse = vec3_mad(vec3_scale(friction, share), c->normal, push);
    motion_push(motion, c->arm, impulse);
    jelly_push(&c->anchor, vec3_neg(impulse));
    c->given = vec3_add(c->given, impulse);
    float braking = ROLLING_ARM * load * motion->inverse_inertia;
    motion->spin = vec3_scale(motion->spin, max_f(1 - braking / max_f(vec3_length(motion->spin), 1e-15f), 0));
}

void pile_solve_soft_contacts(Pile *pile) {
    for (int turn = 0; turn < pile->awake_count; turn++) {
        int place = pile->awake[turn];
        BodyInner *inner = &pile->inner[place];
        float weight = pile->bodies[place].mass * GRAVITY * SUBSTEP_SECONDS;
        float tack = weight * lerp_f(FRESH_TACK, SET_TACK, (float)inner->stuck_steps / SETTING_STEPS);
        for (int i = 0; i < inner->soft_count; i++) solve_contact(&pile->motions[place], &inner->soft[i], tack);
    }
}

void pile_finish_soft_contacts(Pile *pile) {
    for (int turn = 0; turn < pile->awake_count; turn++) {
        int place = pile->awake[turn];
        BodyInner *inner = &pile->inner[place];
        for (SoftContact *c = inner->soft; c < inner->soft + inner->soft_count; c++) {
            bool pushed = vec3_dot(c->given, c->normal) > 0;
            Vec3 moved = moved_from_anchor(&pile->motions[place], c);
            c->slip = across(vec3_add(c->slip, moved), c->normal);
            c->drift = vec3_add(c->drift, moved);
            c->gap += vec3_dot(moved, c->normal);
            c->start = jelly_position_at(&c->anchor);
            if (pushed && c->closing > HIT_SPEED)
                body_note_hit(&pile->bodies[place],
                              (Hit){c->closing, SURFACE_SOFT, c->normal, -vec3_dot(c->arm, c->normal)});
        }
    }
}

void pile_load_soft(Pile *pile) {
    pile->def.soft.clear_loads(pile->def.soft.context);
    pile->loads_changed = false;
    for (int place = 0; place < PILE_BODIES; place++) {
        const BodyInner *inner = &pile->inner[place];
        for (int i = 0; pile->bodies[place].asleep && i < inner->soft_count; i++)
            jelly_load(&inner->soft[i].anchor, vec3_scale(inner->soft[i].given, -1 / STEP_SECONDS));
    }
}

void pile_forget_soft(Pile *pile) {
    for (int place = 0; place < PILE_BODIES; place++) {
        if (pile->inner[place].soft_count) pile_wake(pile, place);
        pile->inner[place].soft_count = 0;
    }
}

const JellyAnchor *pile_soft_anchor(const Pile *pile, int place) {
    return pile->inner[place].soft_count ? &pile->inner[place].soft[0].anchor : NULL;
}
