#include "sumo/fight/techniques.h"

void reach_for(Posture *posture, const Bearing *at, int side, Vec3 point) {
    const Figure *figure = &at->senses->self->figure;
    posture->stance.hands[side] = link_rest_point(&figure->links[BONE_TORSO], &figure->defs[BONE_TORSO], point);
}

void grab_bone(Posture *posture, const Bearing *at, int side, Bone bone, Vec3 direction, Vec3 force) {
    posture->arms[side] = (ArmWork){true, bone, force};
    reach_for(posture, at, side, vec3_mad(at->senses->rival[bone].centre, vec3_unit(direction), SKELETON[bone].radius));
}

/* It keeps its distance and works back towards the middle. */
static void circle(Posture *posture, const Bearing *at) {
    const float RANGE = 1.25f, SPEED = 1.1f, ROUND = 0.7f, CLOSING = 3.5f, HOMING = 1.3f;
    Vec3 here = vec3_level(at->senses->self->figure.centre);
    Vec3 velocity =
        vec3_mad(vec3_scale(at->left, side_sign(at->mind->side) * ROUND), at->to, CLOSING * (at->distance - RANGE));
    velocity = vec3_mad(velocity, here, -HOMING * vec3_length(here) / at->senses->ring_radius);
    posture->velocity = vec3_within(velocity, SPEED);
    posture->stance.pitch = 0.15f;
    posture->effort = 0;
}

/* It gives ground to keep its feet, the faster the less balance it has, with its arms going round like a windmill's
 * sails. One that still has balance stops short of the straw. */
static void reel(Posture *posture, const Bearing *at) {
    const float WHIRL = 17; /* radians a second */
    const float FASTEST = 1.8f, SLOWEST = 1, RECOVERS = 0.09f, RECOVERED = 0.39f;
    const Body *self = at->senses->self;
    float t = at->mind->seconds, edge = at->mind->hasty ? 0 : peril(self->figure.centre, at->senses->ring_radius);
    float speed = lerp_f(FASTEST, SLOWEST, self->balance) * (1 - edge * edge * self->balance);
    posture->velocity = vec3_scale(at->to, speed * (smoothstep_f(RECOVERS, RECOVERED, t) - 1));
    posture->drive = PUSH_FORCE;
    posture->stance.pitch = -0.15f;
    posture->quickness = 30;
    posture->effort = 0;
    for (int side = 0; side < SIDES; side++) {
        float angle = WHIRL * t + PI * (float)side;
        posture->stance.hands[side] = vec3(side_sign(side) * 0.52f, 0.68f + 0.18f * sin_f(angle), 0.18f * cos_f(angle));
    }
}

/* The opponent is down: it lets go and pulls up. */
static void stand_off(Posture *posture, const Bearing *at) {
    posture->velocity = vec3_scale(at->to, -0.3f);
    posture->drive = PUSH_FORCE;
    posture->brace = BURST_BRACE;
    posture->effort = 0;
}

/* With its back to the straw it digs in, which costs stamina, and against a throw it braces. */
static Posture guard(const Bearing *at) {
    const Body *self = at->senses->self;
    float cornered = peril(self->figure.centre, at->senses->ring_radius) *
                     saturate_f(-vec3_dot(at->to, vec3_unit(self->figure.centre)) * 2);
    float resolve = at->mind->hasty ? 1 : 1 + EDGE_RESOLVE * cornered * self->stamina;
    Posture posture = posture_standing(heading_of(at->to));
    posture.stance.squat = 0.055f;
    posture.stance.width = 0.18f;
    posture.turn_rate = 6;
    posture.drive =
        PUSH_FORCE * at->strength * resolve * lerp_f(1, JOLTED_DRIVE, self->jolt * (1 - cornered * self->balance));
    posture.brace = resolve + (at->senses->seen.doing == DOING_THROW ? THROW_DEFENCE * square_f(self->balance) : 0);
    posture.arm_power = lerp_f(TIRED_STRENGTH, 1, self->stamina);
    posture.effort = at->mind->zeal * resolve;
    posture.keep_within = at->senses->ring_radius - HEELS_IN;
    set_hands(&posture, 0.42f, 0.55f, 0.27f);
    return posture;
}

/* Whatever it is doing, it slows as it comes up to the straw. */
static void mind_the_edge(Posture *posture, const Senses *senses) {
    const float STOPS_INSIDE = 0.38f, BRAKING = 5; /* speed for each unit of room */
    const float RETURN_SPEED = 0.6f;
    Vec3 here = vec3_level(senses->self->figure.centre), outward = vec3_unit(here);
    float allowed = max_f(BRAKING * (senses->ring_radius - STOPS_INSIDE - vec3_length(here)), -RETURN_SPEED);
    posture->velocity = vec3_mad(posture->velocity, outward, min_f(allowed - vec3_dot(posture->velocity, outward), 0));
}

Posture technique_posture(const Mind *mind, const Senses *senses) {
    static Technique *const TECHNIQUES[DOING_COUNT] = {
        [DOING_CHARGE] = technique_charge,     [DOING_CIRCLE] = circle,         [DOING_SLAP] = technique_slap,
        [DOING_SHOVE] = technique_shove,       [DOING_GRIP] = technique_grip,   [DOING_PIVOT] = technique_pivot,
        [DOING_SIDESTEP] = technique_sidestep, [DOING_THROW] = technique_throw, [DOING_REEL] = reel,
    };
    const Body *self = senses->self;
    Vec3 rival = senses->touching || senses->gripping
                     ? senses->rival[BONE_TORSO].centre
                     : vec3_mad(senses->seen.centre, senses->seen.velocity, REACTION_SECONDS);
    Vec3 apart = vec3_level(vec3_sub(rival, self->figure.centre)), to = vec3_unit(apart);
    Bearing at = {
        mind, senses, to, left_of(to), vec3_length(apart), mind->zeal * lerp_f(TIRED_STRENGTH, 1, self->stamina)};
    Posture posture = guard(&at);
    (TECHNIQUES[mind->doing] ? TECHNIQUES[mind->doing] : stand_off)(&posture, &at);
    if (mind->doing != DOING_CHARGE && mind->doing != DOING_REEL) mind_the_edge(&posture, senses);
    return posture;
}
