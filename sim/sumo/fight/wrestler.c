#include "sumo/fight/wrestler.h"

void wrestler_build(Wrestler *wrestler, const Posture *posture, Vec3 spot, Random random) {
    *wrestler = (Wrestler){.posture = *posture, .mind = {.random = random}};
    body_build(&wrestler->body, posture, spot);
    Glimpse expected = {.centre = half_turned(wrestler->body.figure.centre), .balance = 1, .stamina = 1};
    for (int i = 0; i < REACTION_STEPS; i++) wrestler->glimpses[i] = expected;
}

void wrestler_show(const Wrestler *wrestler, Sight *sight) {
    const Body *body = &wrestler->body;
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        const Link *link = &body->figure.links[bone];
        sight->bones[bone] =
            (Link){quat_half_turned(link->turn), half_turned(link->pivot),
                   half_turned(link->centre),    {half_turned(link->ends[0]), half_turned(link->ends[1])},
                   half_turned(link->velocity),  half_turned(link->spin)};
    }
    sight->glimpse = (Glimpse){half_turned(body->figure.centre),
                               half_turned(body->figure.velocity),
                               body->balance,
                               body->stamina,
                               wrestler->mind.doing,
                               wrestler->mind.seconds};
    for (int side = 0; side < SIDES; side++) sight->clasps[side] = wrestler->clasps[side];
}

static bool is_blocked(const Wrestler *wrestler) {
    for (int t = 0; t < wrestler->touch_count; t++) {
        const FigureTouch *touch = &wrestler->touches[t];
        if (is_trunk(touch->link) && vec3_dot(touch->normal, wrestler->body.forward) < -0.7f) return true;
    }
    return false;
}

Senses wrestler_sense(Wrestler *wrestler, const Sight *rival, float ring_radius) {
    Senses senses = {.self = &wrestler->body,
                     .rival = rival->bones,
                     .seen = wrestler->glimpses[wrestler->oldest],
                     .belt_hands = {holds_belt(&wrestler->clasps[LEFT]), holds_belt(&wrestler->clasps[RIGHT])},
                     .gripping = grips_belt(wrestler->clasps),
                     .gripped = grips_belt(rival->clasps),
                     .touching = wrestler->touch_count > 0,
                     .blocked = is_blocked(wrestler),
                     .ring_radius = ring_radius};
    wrestler->glimpses[wrestler->oldest] = rival->glimpse;
    wrestler->oldest = (wrestler->oldest + 1) % REACTION_STEPS;
    return senses;
}

void wrestler_move(Wrestler *wrestler, const Sight *rival, const Mound *ring) {
    const float ARMS_LENGTH = 1.5f; /* between the centres: no two bones can meet beyond it */
    Body *body = &wrestler->body;
    bool near = vec3_distance(body->figure.centre, rival->glimpse.centre) < ARMS_LENGTH;
    wrestler->touch_count = near ? figure_collide(&body->figure, rival->bones, wrestler->touches, MAX_TOUCHES) : 0;
    clasps_pull(wrestler, rival);
    clasps_aim(wrestler, rival);
    body_hold(body, &wrestler->posture);
    clasps_exert(wrestler);
    clasps_update(wrestler, rival);
    figure_step(&body->figure, ring);
    body_feel(body, &wrestler->posture);
    vigour_update(wrestler, ring->ridge_circle);
}
