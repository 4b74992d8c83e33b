#include "sumo/fight/mind.h"
#include "sumo/fight/ring.h"
#include "sumo/fight/rules.h"

static const float STOMP_SECONDS = 1.1f, SALT_SECONDS = 0.9f, SET_SECONDS = 0.55f;
static const float OFF_THE_MARK = 0.3f; /* further than this, it walks back before it crouches */

Posture posture_crouching(float heading) {
    Posture posture = posture_standing(heading);
    posture.stance = (Stance){.squat = 0.08f, .width = 0.18f, .pitch = 0.55f};
    set_hands(&posture, 0.4f, 0.4f, 0.27f);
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
    posture->feet[mind->side] = vec3_lerp(vec3(sign * 0.2f, 0.1f, 0), vec3(sign * 0.42f, 0.33f, 0.06f), lift);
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

/* The nearest place that is well clear of the straw; any place off the ring is. */
static Vec3 safe_place(Vec3 place, float ring_radius) {
    const float MARGIN = 0.4f;
    return from_middle(place) > ring_radius ? place : vec3_within(place, ring_radius - MARGIN);
}

static void stand(Posture *posture, const Senses *senses) {
    const float NEAR_ENOUGH = 0.15f, SPEED = 0.5f;
    Vec3 here = vec3_level(senses->self->figure.centre), way = vec3_sub(safe_place(here, senses->ring_radius), here);
    if (vec3_length(way) > NEAR_ENOUGH) posture->velocity = vec3_scale(vec3_unit(way), SPEED);
}

/* The legs fold and spring, towards the place where it began. */
static void cheer(Posture *posture, const Mind *mind, const Senses *senses) {
    Vec3 home = safe_place(mind->place, senses->ring_radius);
    posture->velocity = vec3_within(vec3_scale(vec3_sub(home, vec3_level(senses->self->figure.centre)), 2.5f), 0.6f);
    posture->drive = PUSH_FORCE;
    float beats = mind->seconds / CHEER_PERIOD, t = (beats - floorf(beats)) * CHEER_PERIOD;
    bool folding = t < CHEER_SPRINGS;
    posture->stance.squat = folding ? 0.105f : t < CHEER_SPRINGS + 0.1f ? 0 : 0.045f;
    posture->quickness = folding ? 16 : 20;
    posture->feet_mode = folding || t > CHEER_SPRINGS + 0.3f ? FEET_STEP : FEET_ROOTED;
    posture->brace = BURST_BRACE;

    set_hands(posture, 0.5f, folding ? 0.66f : 0.88f, 0.1f);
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
    if (mind->doing == DOING_LEAP && (mind->seconds < LEAP_SPRINGS + 0.3f || self->footing < 0.995f) &&
        mind->seconds < 2)
        return;
    if (mind->doing != doing_for(mind) || mind->fresh) mind_begin(mind, senses, doing_for(mind));
    mind->fresh = false;
}

Posture mind_obey(Mind *mind, const Senses *senses) {
    keep_doing(mind, senses);
    Vec3 face = mind->order.face;
    Posture posture = posture_standing(vec3_dot(face, face) > 0 ? heading_of(face) : mind->heading);
    if (from_middle(senses->self->figure.centre) < senses->ring_radius)
        posture.keep_within = senses->ring_radius - HEELS_IN;
    switch (mind->doing) {
    case DOING_WALK:
        mind_walk(&posture, mind, senses);
        break;
    case DOING_LEAP:
        mind_leap(&posture, mind, senses);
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
        cheer(&posture, mind, senses);
        break;
    case DOING_CLAP:
        sit_and_clap(&posture, mind);
        break;
    default:
        stand(&posture, senses);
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
        if (kind != ORDER_WALK || mind->obeyed) mind_order(mind, order);
    } else if (mind->obeyed) {
        order.kind = kind == ORDER_STAND ? ORDER_STOMP : ORDER_CROUCH;
        mind_order(mind, order);
    }
    return mind->doing == DOING_CROUCH && mind->order.kind == ORDER_CROUCH && mind->seconds > SET_SECONDS;
}
