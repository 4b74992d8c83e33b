/* One hand: it pinches, stretches, carries and flicks. */
#include "bag/rules.h"

enum { FINGERS, TACK };

static const float GRASP_RADIUS = 0.06f;
/* In weights of a bear. Once it is free the fingers ease, so that they cannot force it into another. */
static const float PULL_STRENGTH = 48, CARRY_STRENGTH = 18, TACK_STRENGTH = 80;
/* A bear is tacky: what touches the table holds on, and peels off as the fingers go from this far away to this far. */
static const float TACK_HEIGHT = 0.02f, PEEL_FROM = 0.27f, PEEL_TO = 0.33f;
static const float FOLLOW_RATE = 30, FOLLOW_SPEED = 4.5f; /* a second; units per second */
static const float HELD_DRAG = 14;                     /* a second: a held bear trails the hand, and does not swing */
static const float FLICK_SPEED = 1, FASTEST_THROW = 5; /* units per second */
static const float LOWEST_HAND = 0.05f, HIGHEST_HAND = 1.5f, WIDEST_HAND = 1.15f;
static const float GRAB_LOUDNESS = 0.5f, PEEL_LOUDNESS = 0.6f, BEAR_TONE = 0.2f;

/* Weighs each particle by `grasp`, and keeps it where it is against `point`. */
static void close_pinch(Bag *bag, SquishPinch *pinch, int body, Vec3 point, float strength) {
    float sum = 0;
    for (int i = 0; i < SQUISH_PARTICLES; i++) sum += pinch->grasp[i];
    if (sum == 0) return;
    for (int i = 0; i < SQUISH_PARTICLES; i++) {
        pinch->grasp[i] /= sum;
        pinch->offset[i] = vec3_sub(squish_particle(bag->squish, body, i), point);
    }
    pinch->body = body, pinch->target = point, pinch->strength = strength;
}

void bag_press(Bag *bag, Ray ray) {
    bag_release(bag, false);
    SquishHit hit = squish_pick(bag->squish, ray);
    if (hit.body < 0) return;
    SquishPinch *fingers = squish_pinch(bag->squish, FINGERS), *tack = squish_pinch(bag->squish, TACK);
    for (int i = 0; i < SQUISH_PARTICLES; i++) {
        Vec3 particle = squish_particle(bag->squish, hit.body, i);
        float radius = bag_bears_mould(bag->bears)->radius[i], away = vec3_distance(particle, hit.point) - radius;
        fingers->grasp[i] = square_f(smoothstep_f(GRASP_RADIUS, 0, away));
        tack->grasp[i] = particle.y - radius < TACK_HEIGHT && away > 1.5f * GRASP_RADIUS ? 1 : 0;
    }
    close_pinch(bag, fingers, hit.body, hit.point, CARRY_STRENGTH);
    close_pinch(bag, tack, hit.body, hit.point, TACK_STRENGTH);
    squish_set_drag(bag->squish, hit.body, HELD_DRAG);
    bag->play.hand = (BagHand){hit.body, hit.point, hit.point, flick_from(hit.point)};
    bag_hop_rest(bag);
    bag_cue(bag, CUE_SQUASH, GRAB_LOUDNESS, BEAR_TONE, hit.point);
}

/* The hand keeps its depth in the picture, and slides along the table where that would take it under. */
void bag_move(Bag *bag, Ray ray, const Camera *view) {
    BagHand *hand = &bag->play.hand;
    if (hand->body < 0) return;
    float distance = camera_reach(view, ray, hand->start), lowest = min_f(LOWEST_HAND, hand->start.y);
    if (ray.direction.y < 0) distance = min_f(distance, (lowest - ray.origin.y) / ray.direction.y);
    hand->wanted = vec3_mad(ray.origin, ray.direction, distance);
}

void bag_release(Bag *bag, bool may_throw) {
    BagHand hand = bag->play.hand;
    bag->play.hand = (BagHand){.body = -1};
    for (int i = 0; i < SQUISH_PINCHES; i++) *squish_pinch(bag->squish, i) = (SquishPinch){.body = -1};
    if (hand.body < 0) return;
    const SquishBody *body = squish_body(bag->squish, hand.body);
    Vec3 velocity = vec3_within(flick_velocity(&hand.flick, hand.wanted), FASTEST_THROW);
    bool thrown = may_throw && vec3_length(velocity) >= FLICK_SPEED;
    squish_set_drag(bag->squish, hand.body, 0);
    squish_push(bag->squish, hand.body, vec3_sub(thrown ? velocity : vec3_all(0), body->velocity));
    if (thrown) bag_cue(bag, CUE_WHOOSH, vec3_length(velocity) / FASTEST_THROW, BEAR_TONE, body->centre);
}

static Vec3 over_the_table(Vec3 point) {
    Vec3 level = vec3_within(vec3(point.x, 0, point.z), WIDEST_HAND);
    return vec3(level.x, clamp_f(point.y, 0, HIGHEST_HAND), level.z);
}

void bag_hand_step(Bag *bag) {
    BagHand *hand = &bag->play.hand;
    if (hand->body < 0) return;
    SquishPinch *fingers = squish_pinch(bag->squish, FINGERS), *tack = squish_pinch(bag->squish, TACK);
    bool moved = vec3_distance(hand->wanted, hand->start) > 0;
    Vec3 way = vec3_sub(moved ? over_the_table(hand->wanted) : hand->start, fingers->target);
    fingers->target = vec3_mad(fingers->target, vec3_within(vec3_scale(way, FOLLOW_RATE), FOLLOW_SPEED), STEP_SECONDS);
    flick_step(&hand->flick, hand->wanted);
    if (tack->body < 0) return;
    float holding = smoothstep_f(PEEL_TO, PEEL_FROM, vec3_distance(fingers->target, hand->start));
    tack->strength = min_f(tack->strength, TACK_STRENGTH * holding);
    /* Only a pull away from the bear gets the full strength. */
    Vec3 outwards = vec3_unit(vec3_sub(hand->start, squish_body(bag->squish, hand->body)->centre));
    float pulling = smoothstep_f(-0.3f, 0.2f, vec3_dot(vec3_unit(vec3_sub(fingers->target, hand->start)), outwards));
    fingers->strength = lerp_f(CARRY_STRENGTH, PULL_STRENGTH, holding * pulling);
    if (holding > 0) return;
    *tack = (SquishPinch){.body = -1};
    bag_cue(bag, CUE_BLUP, PEEL_LOUDNESS, BEAR_TONE, hand->start);
}
