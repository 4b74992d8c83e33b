/* Balance and stamina. Balance is a measure: it decides nothing, and only weakens the assist, the steps and the push.
 */
#include "sumo/fight/wrestler.h"

/* Balance lost a second... */
static const float PER_OVERHANG = 1.5f; /* for each unit that the body is bound to land beyond its feet */
static const float PER_TILT = 0.45f;    /* for each radian that the trunk is forced from its posture */
static const float PER_RETREAT = 0.15f; /* for each unit of speed at which it is driven backwards */
static const float PER_HAUL = 0.02f;    /* for each unit of force from the other's holds */
static const float AT_EDGE = 0.15f;     /* with its heels on the straw */
static const float FREE_OVERHANG = 0.12f, FREE_TILT = 0.12f, FREE_HAUL = 4;

/* From the line between the feet to where the centre of mass is heading, given what leans on it. */
static float overhang(const Body *body) {
    float lever = SKELETON[BONE_TORSO].from.y / GRAVITY;
    Vec3 bound = vec3_mad(vec3_mad(body->figure.centre, body->pushed, lever), body->figure.velocity, sqrtf(lever) / 2);
    Vec3 left = vec3_level(body_ankle(body, LEFT)), span = vec3_sub(vec3_level(body_ankle(body, RIGHT)), left);
    Vec3 off = vec3_sub(vec3_level(bound), left);
    return vec3_length(vec3_mad(off, span, -saturate_f(vec3_dot(off, span) / max_f(vec3_dot(span, span), 1e-6f))));
}

/* The force of whatever strikes the chest or the head, and of any push that is too hard to lean into and is carrying
 * the body away. Hands are felt more than a belly. */
static float blows(const Wrestler *wrestler) {
    const float STEADY_PUSH = 7, HANDS = 2, SLAP_STING = 2.5f;
    float struck = 0;
    Vec3 push = {0};
    for (int t = 0; t < wrestler->touch_count; t++) {
        const FigureTouch *touch = &wrestler->touches[t];
        if (touch->link != BONE_TORSO && touch->link != BONE_HEAD) continue;
        bool hand = is_forearm(touch->other) && touch->normal.y < 0.15f;
        if (hand) struck += SLAP_STING * touch->force * smoothstep_f(0.5f, 1.8f, touch->approach);
        push = vec3_mad(push, vec3_level(touch->normal), touch->force * (hand ? HANDS : 1));
    }
    float yielding = smoothstep_f(-0.5f, 0.7f, vec3_dot(wrestler->body.figure.velocity, vec3_unit(push)));
    return struck + max_f(vec3_length(push) - STEADY_PUSH, 0) * yielding;
}

static float upset(const Wrestler *wrestler, float ring_radius) {
    const Body *body = &wrestler->body;
    const Figure *figure = &body->figure;
    float tilt = vec3_length(body->tipped);
    float retreat = max_f(vec3_dot(figure->velocity, body->pushed), 0) / max_f(vec3_length(body->pushed), 1);
    float edge = smoothstep_f(ring_radius - 0.3f, ring_radius - 0.1f, vec3_length(vec3_level(figure->centre)));
    return PER_OVERHANG * max_f(overhang(body) - FREE_OVERHANG, 0) + PER_TILT * max_f(tilt - FREE_TILT, 0) +
           PER_RETREAT * retreat + PER_HAUL * max_f(wrestler->hauled - FREE_HAUL, 0) +
           AT_EDGE * edge * saturate_f(vec3_length(body->pushed)) + BALANCE_PER_HIT * blows(wrestler);
}

void vigour_update(Wrestler *wrestler, float ring_radius) {
    const float SPENT_REFILL = 0.2f; /* the share of it that is left at no stamina */
    const float COLLAPSE = 4;        /* balance lost a second by a ragdoll */
    Body *body = &wrestler->body;
    float planted = (float)(body_planted(body, LEFT) + body_planted(body, RIGHT)) / SIDES;
    body->jolt = saturate_f(body->jolt + (JOLT_PER_HIT * blows(wrestler) - JOLT_FADE) * STEP_SECONDS);
    float refill = BALANCE_REFILL * planted * lerp_f(SPENT_REFILL, 1, body->stamina) * (2 - body->balance);
    float change = refill - upset(wrestler, ring_radius);
    if (body->state != BODY_UP) change = body->state == BODY_DOWN ? -COLLAPSE : 1;
    body->balance = saturate_f(body->balance + change * STEP_SECONDS);
    float effort = body->state == BODY_UP ? wrestler->posture.effort : 0;
    change = effort > 0 ? -STAMINA_DRAIN * effort * effort : STAMINA_REFILL;
    body->stamina = saturate_f(body->stamina + change * STEP_SECONDS);
}
