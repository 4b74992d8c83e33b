#include "sumo/fight/mind.h"
#include "sumo/fight/ring.h"
#include "sumo/fight/rules.h"

static const float WALK_SPEED = 0.85f, ARRIVED = 0.07f;
static const float STOMP_SECONDS = 1.1f, SALT_SECONDS = 0.9f, SET_SECONDS = 0.55f;
static const float OFF_THE_MARK = 0.3f; /* further than this, it walks back before it crouches */

Posture posture_crouching(float heading) {
    Posture posture = posture_standing(heading);
    posture.stance = (Stance){.squat = 0.08f, .width = 0.18f, .pitch = 0.45f};
    set_hands(&posture, 0.36f, 0.33f, 0.22f);
    return posture;
}

/* It tips onto one leg, swings the other up and out, and brings it down. */
static void stomp(Posture *posture, const Mind *mind) {
    float sign = side_sign(mind->side), t = mind->seconds;
    float lift = smoothstep_f(0.25f, 0.55f, t) * (1 - smoothstep_f(STOMP_LANDS - 0.09f, STOMP_LANDS, t));
    posture->stance.width = 0.18f;
    posture->stance.squat = t > STOMP_LANDS - 0.05f ? 0.095f : lerp_f(0.065f, 0.02f, lift);
    posture->stance.roll = t < STOMP_LANDS - 0.16f ? sign * 0.6f * smoothstep_f(0.1f, 0.5f, t) : 0;
    posture->quickness = 22;
    posture->brace = 2;
    posture->feet_mode = t > 0.2f && t < STOMP_LANDS + 0.2f ? FEET_ROOTED : FEET_STEP;
    posture->raised[mind->side] = t > 0.25f && t < STOMP_LANDS - 0.03f;
    posture->feet[mind->side] = vec3_lerp(vec3(sign * 0.2f, 0.1f, 0), vec3(sign * 0.36f, 0.25f, 0.05f), lift);
    set_hands(posture, 0.42f, 0.37f, 0.16f);
    posture->stance.hands[mind->side].y += 0.3f * lift;
}

static void throw_salt(Posture *posture, const Mind *mind) {
    bool winding = mind->seconds < SALT_LEAVES - 0.13f;
    posture->stance.hands[RIGHT] = winding ? vec3(-0.42f, 0.35f, -0.12f) : vec3(-0.4f, 0.86f, 0.22f);
    posture->stance.twist = winding ? -0.35f : 0.3f;
    posture->stance.pitch = winding ? 0.2f : -0.18f;
    posture->stance.squat = winding ? 0.075f : 0.02f;
    posture->quickness = winding ? 9 : 20;
}

/* The legs fold and spring. */
static void cheer(Posture *posture, const Mind *mind) {
    float beats = mind->seconds / CHEER_PERIOD, t = (beats - floorf(beats)) * CHEER_PERIOD;
    bool folding = t < CHEER_SPRINGS;
    posture->stance.squat = folding ? 0.115f : t < CHEER_SPRINGS + 0.1f ? -0.045f : 0.035f;
    posture->quickness = folding ? 16 : 30;
    posture->feet_mode = folding && t > 0.03f ? FEET_STEP : FEET_ROOTED;
    posture->brace = 2;
    set_hands(posture, 0.47f, folding ? 0.66f : 0.88f, 0.1f);
}

static void sit_and_clap(Posture *posture, const Mind *mind) {
    float beats = mind->seconds / CLAP_PERIOD, sway = 2.6f * mind->seconds;
    posture->feet_mode = FEET_LOOSE;
    set_feet(posture, 0.24f, lerp_f(0.12f, 0.25f, smoothstep_f(0, 0.3f, mind->seconds)), 0.2f);
    set_hands(posture, beats - floorf(beats) < 0.5f ? 0.36f : 0.04f, 0.7f, 0.33f);
    posture->stance.pitch = -0.12f + 0.07f * cos_f(sway);
    posture->stance.roll = 0.1f * sin_f(sway);
    posture->stance.head_roll = 0.3f * sin_f(sway);
    posture->quickness = 18;
}

static float out_of(Vec3 point) { return vec3_length(vec3_level(point)); }

/* It crouches, then bounds inward, to come down inside the straw. */
static void leap(Posture *posture, const Mind *mind, const Senses *senses) {
    const float CLEARANCE = 0.4f, LANDS_INSIDE = 0.35f;
    const Figure *figure = &senses->self->figure;
    posture->heading = heading_of(vec3_neg(figure->centre));
    posture->stance.squat = mind->seconds < LEAP_SPRINGS ? 0.105f : 0.035f;
    set_hands(posture, 0.47f, mind->seconds < LEAP_SPRINGS ? 0.4f : 0.85f, 0.1f);
    if (mind->seconds > LEAP_SPRINGS) posture->feet_mode = FEET_LOOSE;
    if (!mind_reaches(mind, LEAP_SPRINGS)) return;
    float rise = sqrtf(2 * GRAVITY * (RING_HEIGHT + CLEARANCE)),
          flight = rise / GRAVITY + sqrtf(2 * CLEARANCE / GRAVITY);
    float far = out_of(figure->centre) - senses->ring_radius + LANDS_INSIDE;
    Vec3 velocity = vec3_scale(vec3_unit(vec3_level(figure->centre)), -far / flight);
    posture->launch = vec3_sub(vec3(velocity.x, rise, velocity.z), figure->velocity);
}

/* Where to head for on the way to a spot: round the mound, and round the other wrestler. */
static Vec3 way_to(Vec3 spot, const Senses *senses) {
    const float BERTH = 0.95f;
    Vec3 here = vec3_level(senses->self->figure.centre), way = vec3_sub(spot, here);
    Vec3 rival = vec3_sub(senses->rival[BONE_PELVIS].centre, senses->self->figure.centre);
    float distance = vec3_length(rival);
    if (distance > BERTH || distance > vec3_length(way) + 0.3f || vec3_dot(rival, way) < 0) return way;
    Vec3 round = left_of(vec3_unit(vec3_level(rival)));
    return vec3_mad(vec3_scale(vec3_unit(way), 0.3f), round, vec3_dot(round, vec3_mad(way, here, -0.5f)) < 0 ? -1 : 1);
}

static void walk(Posture *posture, Mind *mind, const Senses *senses) {
    const Body *self = senses->self;
    float brink = senses->ring_radius + RING_SHOULDER, takeoff = brink + RING_SLOPE_RUN + 0.45f;
    Vec3 here = vec3_level(self->figure.centre), spot = vec3_level(mind->order.spot);
    if (self->gait.ground < -RING_HEIGHT / 2 && out_of(spot) < brink) {
        spot = vec3_scale(vec3_unit(here), min_f(out_of(here), takeoff - 0.2f));
        posture->heading = heading_of(vec3_neg(here));
        bool aimed = fabsf(heading_gap(self->heading, posture->heading)) < 0.2f;
        if (out_of(here) < takeoff && aimed && self->footing > 0.9f) mind_begin(mind, senses, DOING_LEAP);
        if (out_of(here) < takeoff) return;
    }
    float left = vec3_distance(spot, here);
    if (left < ARRIVED) mind->arrived = true;
    if (mind->arrived) {
        mind->obeyed = fabsf(heading_gap(self->heading, posture->heading)) < 0.05f && self->gait.swinging == NO_SIDE;
        return;
    }
    Vec3 way = vec3_unit(way_to(spot, senses));
    if (left > 0.35f) posture->heading = heading_of(way);
    float ahead = left > 0.35f ? saturate_f(0.3f + vec3_dot(way, self->forward)) : 1;
    posture->velocity = vec3_scale(way, clamp_f(3 * left, 0.3f, WALK_SPEED) * ahead);
    for (int side = 0; side < SIDES; side++)
        if (self->gait.swinging != NO_SIDE)
            posture->stance.hands[side].z += self->gait.swinging == side ? -0.15f : 0.12f;
}

void mind_order(Mind *mind, Order order) {
    mind->order = order;
    mind->obeyed = mind->arrived = false;
    mind->fresh = true;
}

static Doing doing_for(const Mind *mind) {
    static const Doing FOR_ORDER[] = {
        [ORDER_STAND] = DOING_STAND, [ORDER_WALK] = DOING_WALK,     [ORDER_STOMP] = DOING_STOMP,
        [ORDER_SALT] = DOING_SALT,   [ORDER_CROUCH] = DOING_CROUCH, [ORDER_CHEER] = DOING_CHEER,
        [ORDER_CLAP] = DOING_CLAP,
    };
    return mind->obeyed ? DOING_STAND : FOR_ORDER[mind->order.kind];
}

static void keep_doing(Mind *mind, const Senses *senses) {
    const Body *self = senses->self;
    if (mind->doing == DOING_LEAP && (mind->seconds < LEAP_SPRINGS + 0.3f || self->footing < 0.5f) && mind->seconds < 2)
        return;
    if (mind->doing != doing_for(mind) || mind->fresh) mind_begin(mind, senses, doing_for(mind));
    mind->fresh = false;
}

Posture mind_obey(Mind *mind, const Senses *senses) {
    keep_doing(mind, senses);
    Vec3 face = mind->order.face;
    Posture posture = posture_standing(vec3_dot(face, face) > 0 ? heading_of(face) : senses->self->heading);
    if (out_of(senses->self->figure.centre) < senses->ring_radius) posture.keep_within = senses->ring_radius + 0.1f;
    switch (mind->doing) {
    case DOING_WALK:
        walk(&posture, mind, senses);
        break;
    case DOING_LEAP:
        leap(&posture, mind, senses);
        break;
    case DOING_STOMP:
        stomp(&posture, mind);
        break;
    case DOING_SALT:
        throw_salt(&posture, mind);
        break;
    case DOING_CROUCH:
        posture = posture_crouching(posture.heading);
        break;
    case DOING_CHEER:
        cheer(&posture, mind);
        break;
    case DOING_CLAP:
        sit_and_clap(&posture, mind);
        break;
    default:
        mind->obeyed = true;
    }
    if (mind->doing == DOING_STOMP) mind->obeyed = mind->seconds > STOMP_SECONDS;
    if (mind->doing == DOING_SALT) mind->obeyed = mind->seconds > SALT_SECONDS;
    return posture;
}

bool mind_prepare(Mind *mind, const Senses *senses) {
    Order order = {.spot = {-START_MARK, 0, 0}, .face = {1, 0, 0}};
    OrderKind kind = mind->order.kind;
    if (vec3_distance(vec3_level(senses->self->figure.centre), order.spot) > OFF_THE_MARK) {
        order.kind = ORDER_WALK;
        if (kind != ORDER_WALK || mind->arrived) mind_order(mind, order);
    } else if (mind->obeyed) {
        order.kind = kind == ORDER_STAND ? ORDER_STOMP : ORDER_CROUCH;
        mind_order(mind, order);
    }
    return mind->doing == DOING_CROUCH && mind->order.kind == ORDER_CROUCH && mind->seconds > SET_SECONDS;
}
