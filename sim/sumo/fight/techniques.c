#include "sumo/fight/mind.h"
#include "sumo/fight/rules.h"

static const float SLAP_PERIOD = 0.19f, SLAP_RANGE = 0.66f;
static const float HEELS_IN = 0.06f; /* how far inside the straw's centre line a careful foot comes down */

/* The lie of the fight, level. */
typedef struct {
    Vec3 to, left; /* unit vectors: at the opponent, and across */
    float distance;
    float strength; /* 1 when fresh */
} Bearing;

static void reach_for(Posture *posture, const Senses *senses, int side, Vec3 point) {
    const Figure *figure = &senses->self->figure;
    posture->stance.hands[side] = link_rest_point(&figure->links[BONE_TORSO], &figure->defs[BONE_TORSO], point);
}

/* It aims at the place on the bone that lies in a direction from its middle. */
static void grab(Posture *posture, const Senses *senses, int side, Bone bone, Vec3 direction, Vec3 force) {
    posture->grabs[side] = (Grab){true, bone, force};
    reach_for(posture, senses, side, vec3_mad(senses->rival[bone].centre, vec3_unit(direction), SKELETON[bone].radius));
}

/* The left arm goes inside and the right outside. The opponent's do the same, so the four pass each other. */
static void grab_belt(Posture *posture, const Senses *senses, const Bearing *at, int side, Vec3 force) {
    Vec3 direction =
        side == LEFT ? vec3_mad(vec3(0, -0.45f, 0), at->left, 0.7f) : vec3_mad(vec3(0, 0.2f, 0), at->left, -2.5f);
    grab(posture, senses, side, BONE_PELVIS, vec3_sub(direction, at->to), force);
}

/* The legs straighten with all their force between two times. */
static void spring(Posture *posture, const Mind *mind, float from, float weights) {
    const float STROKE_SECONDS = 0.11f;
    if (mind->seconds > from + STROKE_SECONDS) return;
    posture->feet_mode = FEET_ROOTED;
    posture->stance.squat = mind->seconds < from ? 0.1f : 0.1f - 0.08f * weights;
    posture->quickness = 20;
    if (mind->seconds < from) return;
    posture->spring = weights;
    posture->drive *= 1 + weights;
}

static void charge(Posture *posture, const Mind *mind, const Senses *senses, const Bearing *at) {
    posture->velocity = vec3_scale(vec3_unit(vec3_mad(senses->self->forward, at->to, 0.5f)), CHARGE_SPEED);
    posture->turn_rate = 1.5f;
    posture->stance.squat = 0.07f;
    posture->drive *= CHARGE_BURST;
    if (!senses->touching) posture->brace = THROW_BRACE;
    spring(posture, mind, 0, 0.4f);
    posture->stance.pitch = at->distance > 1.05f ? 0.1f : -0.25f;
    posture->keep_within = 1e9f;
    set_hands(posture, 0.55f, 0.52f, 0.08f);
}

static void circle(Posture *posture, const Mind *mind, const Senses *senses, const Bearing *at) {
    Vec3 here = vec3_level(senses->self->figure.centre);
    Vec3 velocity = vec3_mad(vec3_scale(at->left, side_sign(mind->side) * 0.55f), at->to, 2 * (at->distance - 1.15f));
    posture->velocity = vec3_within(vec3_mad(velocity, here, -0.9f * vec3_length(here) / senses->ring_radius), 0.8f);
    posture->effort = 0;
    set_hands(posture, 0.42f, 0.55f, 0.27f);
}

static void slap(Posture *posture, const Mind *mind, const Senses *senses, const Bearing *at) {
    float beats = mind->seconds / SLAP_PERIOD;
    int side = ((int)beats + mind->side) % SIDES;
    Vec3 cheek = vec3_lerp(senses->rival[BONE_TORSO].centre, senses->rival[BONE_HEAD].centre, 0.65f);
    posture->velocity = vec3_scale(at->to, clamp_f(0.35f + 6 * (at->distance - SLAP_RANGE), -0.4f, 1.2f));
    set_hands(posture, 0.42f, 0.62f, 0.08f);
    reach_for(posture, senses, side, vec3_mad(cheek, at->left, side_sign(side) * 0.08f));
    posture->stance.twist = -side_sign(side) * 0.45f;
    posture->quickness = 28;
    posture->effort *= 0.7f;
}

static void shove(Posture *posture, const Senses *senses, const Bearing *at) {
    Vec3 chest = vec3_add(senses->rival[BONE_TORSO].centre, vec3(0, 0.12f, 0));
    posture->velocity = vec3_scale(senses->self->forward, 1.4f);
    posture->turn_rate = 1.5f;
    posture->stance.pitch = 0.08f;
    for (int side = 0; side < SIDES; side++)
        reach_for(posture, senses, side, vec3_mad(chest, at->left, side_sign(side) * 0.1f));
}

/* Lifting takes weight off the other's feet, and so their grip. */
static void grip(Posture *posture, const Senses *senses, const Bearing *at) {
    Vec3 force = vec3_scale(vec3_mad(vec3(0, 1, 0), at->to, -0.3f), 0.8f * at->strength);
    posture->stance.pitch = -0.12f;
    posture->velocity = vec3_scale(at->to, 1.1f);
    posture->stance.head_roll = 0.35f;
    for (int side = 0; side < SIDES; side++) grab_belt(posture, senses, at, side, force);
}

/* It goes round the opponent, with whatever hold it has. */
static void pivot(Posture *posture, const Mind *mind, const Senses *senses, const Bearing *at) {
    Vec3 round = vec3_scale(at->left, side_sign(mind->side));
    posture->velocity = vec3_mad(vec3_scale(round, 1.3f), at->to, 0.45f);
    posture->turn_rate = 7;
    for (int side = 0; side < SIDES; side++) grab_belt(posture, senses, at, side, vec3_scale(round, -at->strength));
}

/* Its hands go up to the other's head. Then it hops back and off the line, and brings the head down with it. */
static void sidestep(Posture *posture, const Mind *mind, const Senses *senses, const Bearing *at) {
    const float HOPS = 0.14f, LETS_GO = 0.6f; /* seconds */
    Vec3 line = vec3_heading(mind->heading, 0), away = vec3_scale(left_of(line), side_sign(mind->side));
    if (mind->seconds > HOPS && mind->seconds < LETS_GO)
        posture->velocity = vec3_mad(vec3_scale(away, 1.8f), line, -0.9f);
    posture->drive = PUSH_FORCE;
    posture->turn_rate = 7;
    posture->quickness = 25;
    posture->brace = THROW_BRACE;
    posture->effort = 0.4f;
    posture->arm_power = 1.5f;
    posture->stance.pitch = -0.15f;
    spring(posture, mind, HOPS, 1.4f);
    set_hands(posture, 0.45f, 0.5f, 0.25f);
    if (mind->seconds > LETS_GO) return;
    Vec3 force =
        vec3_scale(vec3_mad(vec3_mad(vec3(0, -0.8f, 0), line, -0.5f), away, -0.25f), 0.7f * THROW_FORCE * at->strength);
    for (int side = 0; side < SIDES; side++) {
        Vec3 direction = vec3_mad(vec3_sub(vec3(0, 0.5f, 0), at->to), at->left, side_sign(side) * 1.2f);
        grab(posture, senses, side, BONE_HEAD, direction,
             vec3_scale(force, smoothstep_f(HOPS, HOPS + 0.1f, mind->seconds)));
    }
}

/* It turns away to one side. The far hand heaves the belt up and over, and the near one hauls the head down. */
static void throw_over(Posture *posture, const Mind *mind, const Senses *senses, const Bearing *at) {
    float sign = side_sign(mind->side), power = THROW_FORCE * at->strength * smoothstep_f(0.1f, 0.25f, mind->seconds);
    Vec3 over = vec3_scale(at->left, sign);
    posture->heading += sign * 0.7f * smoothstep_f(0.1f, 0.3f, mind->seconds);
    posture->turn_rate = 7;
    posture->velocity = vec3_scale(over, -0.3f);
    posture->drive = PUSH_FORCE;
    posture->stance.width = 0.23f;
    posture->stance.roll = -sign * 0.4f * smoothstep_f(0.1f, 0.4f, mind->seconds);
    posture->brace = THROW_BRACE;
    posture->arm_power = 1.7f;
    posture->effort = 1.4f;
    posture->quickness = 20;
    grab_belt(posture, senses, at, 1 - mind->side, vec3_scale(vec3_mad(vec3(0, 1, 0), over, 0.2f), power));
    grab(posture, senses, mind->side, BONE_HEAD, vec3_sub(over, at->to),
         vec3_scale(vec3_mad(vec3(0, -0.45f, 0), over, 0.45f), power));
}

Posture technique_posture(const Mind *mind, const Senses *senses) {
    const Body *self = senses->self;
    Vec3 rival = senses->touching || senses->gripping ? senses->rival[BONE_TORSO].pivot : senses->seen.centre;
    Vec3 apart = vec3_level(vec3_sub(rival, self->figure.centre));
    Bearing at = {.to = vec3_unit(apart), .distance = vec3_length(apart)};
    at.left = left_of(at.to);
    at.strength = lerp_f(TIRED_STRENGTH, 1, self->stamina);
    Posture posture = posture_standing(heading_of(at.to));
    posture.stance.squat = 0.05f;
    posture.stance.width = 0.18f;
    posture.drive = PUSH_FORCE * at.strength * mind->zeal * lerp_f(0.55f, 1, self->balance);
    posture.arm_power = at.strength;
    posture.effort = mind->zeal;
    posture.keep_within = senses->ring_radius - HEELS_IN;
    switch (mind->doing) {
    case DOING_CHARGE:
        charge(&posture, mind, senses, &at);
        break;
    case DOING_SLAP:
        slap(&posture, mind, senses, &at);
        break;
    case DOING_SHOVE:
        shove(&posture, senses, &at);
        break;
    case DOING_GRIP:
        grip(&posture, senses, &at);
        break;
    case DOING_PIVOT:
        pivot(&posture, mind, senses, &at);
        break;
    case DOING_SIDESTEP:
        sidestep(&posture, mind, senses, &at);
        break;
    case DOING_THROW:
        throw_over(&posture, mind, senses, &at);
        break;
    default:
        circle(&posture, mind, senses, &at);
    }
    return posture;
}
