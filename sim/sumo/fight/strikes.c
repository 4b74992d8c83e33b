/* The techniques that work from a distance.  */
#include "sumo/fight/techniques.h"

/* For a moment the legs give all that they have. */
static void burst(Posture *posture, const Bearing *at, Vec3 velocity) {
    posture->velocity = velocity;
    posture->drive = BURST_FORCE * lerp_f(0.3f, 1, at->strength);
    posture->brace = BURST_BRACE;
}

/* Once it has set off it is committed to its line, and minds neither the opponent nor the straw. It meets with its
 * belly; with nothing to meet, it is leaning on air. */
void technique_charge(Posture *posture, const Bearing *at) {
    const float MEETS_WITHIN = 0.98f, SET_OFF = 0.1f, UNDER_WAY = 0.3f, OVERREACHED_BRACE = 0.6f;
    const Mind *mind = at->mind;
    posture->quickness = 18;
    posture->stance.squat = 0.075f;
    if (mind->seconds < 0) {
        posture->stance.pitch = 0.35f;
        set_hands(posture, 0.45f, 0.45f, -0.05f);
        return;
    }
    Vec3 line = vec3_heading(mind->heading, 0);
    bool meeting = at->distance < MEETS_WITHIN && mind->seconds > SET_OFF && vec3_dot(at->to, line) > 0.9f;
    burst(posture, at, vec3_scale(line, CHARGE_SPEED * lerp_f(0.3f, 1, mind->zeal)));
    posture->brace = mind->seconds < UNDER_WAY || meeting ? BURST_BRACE : OVERREACHED_BRACE;
    posture->heading = mind->heading;
    posture->stance.pitch = meeting ? -0.5f : 0.22f;
    posture->keep_within = ANYWHERE;
    set_hands(posture, 0.48f, 0.58f, -0.2f);
}

/* One hand lands while the other is drawn back. */
void technique_slap(Posture *posture, const Bearing *at) {
    const float RANGE = 0.61f, STRIKING = 0.7f; /* the share of a beat in which the hand goes out */
    const Link *rival = at->senses->rival;
    float beats = at->mind->seconds / SLAP_PERIOD;
    int side = ((int)beats + at->mind->side) % SIDES;
    posture->velocity = vec3_scale(at->to, clamp_f(0.2f + 6 * (at->distance - RANGE), 0, 1.4f));
    posture->stance.pitch = 0.2f;
    posture->stance.twist = -side_sign(side) * 0.6f;
    posture->quickness = 30;
    posture->effort *= 0.8f;
    posture->arm_power *= 1.5f;
    set_hands(posture, 0.52f, 0.62f, -0.08f);
    if (beats - floorf(beats) > STRIKING) return;
    Vec3 cheek = vec3_lerp(rival[BONE_TORSO].centre, rival[BONE_HEAD].centre, 0.9f);
    reach_for(posture, at, side, cheek);
    Vec3 aim = vec3_unit(vec3_sub(cheek, body_hand(at->senses->self, side)));
    posture->arms[side].force = vec3_scale(aim, SLAP_FORCE * at->strength);
}

/* It closes belly to belly and sinks, then drives up through both hands. Pushing upward loads its own feet and
 * lightens the other's. */
void technique_shove(Posture *posture, const Bearing *at) {
    const float BELLY_TO_BELLY = 0.56f, SPENT = 0.27f;
    const float FINISHES = 0.45f; /* it runs on after one that reels with less balance than this */
    float t = at->mind->seconds;
    Vec3 chest = vec3_add(at->senses->rival[BONE_TORSO].centre, vec3(0, 0.1f, 0));
    posture->velocity = vec3_scale(at->to, t < 0 ? clamp_f(8 * (at->distance - BELLY_TO_BELLY), 0, 1.3f) : 0.3f);
    posture->stance.pitch = t < 0 ? -0.25f : 0;
    posture->stance.squat = t < 0 ? 0.08f : 0.05f;
    posture->quickness = 25;
    set_hands(posture, 0.36f, 0.6f, 0.1f);
    if (t < 0) return;
    const Glimpse *seen = &at->senses->seen;
    bool driving = t < SPENT || at->mind->hasty || (seen->doing == DOING_REEL && seen->balance < FINISHES);
    if (driving) burst(posture, at, vec3_scale(at->to, SHOVE_SPEED));
    posture->arm_power *= 2.5f;
    for (int side = 0; side < SIDES; side++) {
        reach_for(posture, at, side, vec3_mad(chest, at->left, side_sign(side) * 0.15f));
        if (driving)
            posture->arms[side].force = vec3_scale(vec3_mad(at->to, vec3(0, 1, 0), 0.3f), SHOVE_FORCE * at->strength);
    }
}

/* It darts off the line with its hands up, then turns in and brings them down on the head that goes by. */
void technique_sidestep(Posture *posture, const Bearing *at) {
    const float SWATS = 0.37f, CLEAR = 0.47f, LETS_GO = 0.8f; /* seconds */
    const float BOLD = 0.8f;                                  /* with less zeal than this it only gets out of the way */
    const Mind *mind = at->mind;
    Vec3 line = vec3_heading(mind->heading, 0), away = vec3_scale(left_of(line), side_sign(mind->side));
    bool bold = mind->zeal > BOLD, swatting = bold && mind->seconds > SWATS && mind->seconds < LETS_GO;
    burst(posture, at, vec3_scale(at->to, swatting ? clamp_f(8 * (at->distance - 0.6f), 0, 1.2f) : 0));
    if (mind->seconds > 0 && mind->seconds < (bold ? SWATS : CLEAR))
        posture->velocity = vec3_scale(away, SIDESTEP_SPEED);
    posture->turn_rate = 10;
    posture->effort = 0.6f;
    posture->arm_power = 2;
    posture->stance.pitch = swatting ? 0.15f : -0.05f;
    posture->stance.squat = 0.06f;
    posture->quickness = 25;
    set_hands(posture, 0.4f, bold && mind->seconds < LETS_GO ? 0.92f : 0.5f, 0.12f);
    if (!swatting) return;
    Vec3 force = vec3_scale(vec3_mad(vec3(0, -0.55f, 0), line, -0.8f), SWAT_FORCE * at->strength);
    for (int side = 0; side < SIDES; side++) {
        Vec3 place = vec3_mad(vec3_sub(vec3(0, 0.3f, 0), at->to), at->left, side_sign(side) * 0.5f);
        grab_bone(posture, at, side, BONE_HEAD, place, force);
    }
}
