/* The techniques that work through the belt. */
#include "sumo/fight/techniques.h"

/* The left arm goes inside and the right outside. The opponent's do the same, so the four pass each other. */
static void grab_belt(Posture *posture, const Bearing *at, int side, Vec3 force) {
    Vec3 direction =
        side == LEFT ? vec3_mad(vec3(0, -0.45f, 0), at->left, 0.7f) : vec3_mad(vec3(0, 0.2f, 0), at->left, -2.5f);
    grab_bone(posture, at, side, BONE_PELVIS, vec3_sub(direction, at->to), force);
}

/* It marches the opponent back in heaves. Lifting takes weight off the other's feet, and so their grip. */
void technique_grip(Posture *posture, const Bearing *at) {
    const float HEAVE_RATE = 13; /* radians a second */
    float heave = sin_f(HEAVE_RATE * at->mind->seconds);
    posture->velocity = vec3_scale(at->to, 1.2f);
    posture->stance.pitch = -0.12f - 0.1f * heave;
    posture->stance.squat -= 0.015f * heave;
    posture->stance.head_roll = 0.35f;
    for (int side = 0; side < SIDES; side++)
        grab_belt(posture, at, side, vec3(0, LIFT_FORCE * at->strength * (1 + heave) / 2, 0));
}

/* It goes round the opponent, and swings it the other way. */
void technique_pivot(Posture *posture, const Bearing *at) {
    Vec3 round = vec3_scale(at->left, side_sign(at->mind->side));
    posture->velocity = vec3_mad(vec3_scale(round, 1.5f), at->to, 0.5f);
    posture->drive *= 1.3f;
    posture->brace *= 1.5f;
    posture->turn_rate = 8;
    for (int side = 0; side < SIDES; side++)
        grab_belt(posture, at, side, vec3_scale(round, -PIVOT_FORCE * at->strength));
}

/* It steps aside and turns away. The far hand heaves the belt up and round, and the near one hauls the shoulder in and
 * down, so the opponent goes over its hip. */
void technique_throw(Posture *posture, const Bearing *at) {
    const Mind *mind = at->mind;
    float sign = side_sign(mind->side), swing = smoothstep_f(0, 0.15f, mind->seconds);
    float power = THROW_FORCE * at->strength * swing;
    Vec3 up = {0, 1, 0}, over = vec3_scale(at->left, sign);
    posture->heading += sign * 1.3f * swing;
    posture->turn_rate = 9;
    posture->velocity = vec3_scale(over, -0.6f * swing);
    posture->drive = BURST_FORCE;
    posture->stance.width = 0.22f;
    posture->stance.squat = lerp_f(0.085f, 0.04f, swing);
    posture->stance.roll = -sign * 0.45f * smoothstep_f(0, 0.35f, mind->seconds);
    posture->brace = BURST_BRACE;
    posture->arm_power = 2;
    posture->effort = 1.4f;
    posture->quickness = 20;
    Vec3 heave = vec3_mad(up, over, 0.3f), haul = vec3_mad(vec3_mad(vec3(0, -0.2f, 0), over, 0.5f), at->to, -0.7f);
    Vec3 shoulder = vec3_mad(up, vec3_sub(over, at->to), 0.9f);
    grab_belt(posture, at, 1 - mind->side, vec3_scale(heave, power));
    grab_bone(posture, at, mind->side, BONE_TORSO, shoulder, vec3_scale(haul, power));
}
