/* One finger: it taps, pulls, throws and bites. */
#include "bear/rules.h"

static const float TAP_REACH = 0.008f; /* of the picture's square */
static const double TAP_SECONDS = 0.45, DOUBLE_TAP_SECONDS = 0.3;
static const float DROP_HEIGHT = 0.17f, LIFT_SECONDS = 0.35f;
static const float OFFER_SECONDS = 1.5f;
/* A small bear that is lifted by this much of the picture has come to the big bear's depth, ready to be fed to it. */
static const float CARRY_LIFT = 0.25f;
static const float HOVER = 0.05f; /* how near the big bear the fingers bring it */
static const float LOWEST_CARRY = 0.05f;
static const float FLICK_SPEED = 1.2f, FLICK_SQUASH = 0.25f; /* of a small bear that is poked */
static const float POKE_STRENGTH = 0.8f, GRAB_STRENGTH = 0.3f, SMALL_BITE_STRENGTH = 0.5f;

/* What a ray meets first. */
typedef struct {
    Grip what;
    BigHit big;
    int place;
    Vec3 point;
} Target;

static Target aim(const Bear *bear, Ray ray) {
    Target target = {0};
    bool on_big = big_pick(bear->big, ray, &target.big);
    float distance = on_big ? target.big.distance : 1e9f;
    target.place = smalls_pick(bear, ray, &distance);
    target.what = target.place >= 0 ? GRIP_SMALL : on_big ? GRIP_BIG : GRIP_NONE;
    target.point = vec3_mad(ray.origin, ray.direction, distance);
    return target;
}

bool bear_hand_touches(const void *toy, Ray ray) { return aim(toy, ray).what != GRIP_NONE; }

void bear_hand_poke(Bear *bear, Ray ray) {
    Target target = aim(bear, ray);
    if (target.what == GRIP_BIG) {
        big_poke(bear->big, &target.big);
        bear_cue(bear, CUE_POKE, POKE_STRENGTH, bear->firmness, target.point);
    } else if (target.what == GRIP_SMALL) {
        pile_wake(bear->pile, target.place);
        bear->bodies[target.place].velocity = vec3(0, FLICK_SPEED, 0);
        bear->bodies[target.place].spin = vec3_scale(random_direction(&bear->random), TUMBLE_SPIN);
        smalls_squash(bear, target.place, ray.direction, FLICK_SQUASH, 0);
        bear_cue(bear, CUE_SOFT_HIT, GRAB_STRENGTH, 0, target.point);
    }
}

static void bite_big(Bear *bear, const Target *target) {
    if (bear->play.hand.grip == GRIP_BIG) bear_hand_let_go(bear);
    if (big_bite(bear->big, &target->big)) {
        pile_forget_soft(bear->pile);
        bear_cue(bear, CUE_BITE, 1, 1, target->point);
        news_toast(bear, TOAST_BITE);
    } else {
        news_toast(bear, TOAST_ENOUGH);
    }
}

void bear_hand_bite(Bear *bear, Ray ray) {
    Target target = aim(bear, ray);
    if (target.what == GRIP_BIG) bite_big(bear, &target);
    if (target.what != GRIP_SMALL) return;
    if (!smalls_behead(bear, target.place)) smalls_dismiss(bear, target.place, 0);
    bear_cue(bear, CUE_BITE, SMALL_BITE_STRENGTH, 0, target.point);
    news_toast(bear, TOAST_BITE);
}

void bear_hand_drop(Bear *bear) {
    if (bear->play.hand.grip == GRIP_BIG) bear_hand_let_go(bear);
    big_drop(bear->big, DROP_HEIGHT, LIFT_SECONDS);
}

void bear_hand_let_go(Bear *bear) {
    Hand *hand = &bear->play.hand;
    if (hand->grip == GRIP_BIG) big_release(bear->big);
    if (hand->grip == GRIP_SMALL) pile_hold(bear->pile, -1, hand->held_point, hand->point);
    *hand = (Hand){.biting = hand->biting};
}

static void pick_up(Bear *bear, const Target *target) {
    Hand *hand = &bear->play.hand;
    const Placement *now = &bear->bodies[target->place].now;
    Quat back = {vec3_neg(now->rotation.v), now->rotation.w};
    hand->place = target->place;
    hand->held_point = quat_apply(back, vec3_sub(target->point, now->position));
    pile_hold(bear->pile, hand->place, hand->held_point, hand->point);
    bear_cue(bear, CUE_SOFT_HIT, GRAB_STRENGTH, 0, target->point);
}

void bear_hand_press(Bear *bear, const Action *action, const Camera *view) {
    Hand *hand = &bear->play.hand;
    Ray ray = camera_ray(view, action->values[0], action->values[1]);
    bear_hand_let_go(bear);
    if (hand->biting) {
        bear_hand_bite(bear, ray);
        return;
    }
    Target target = aim(bear, ray);
    if (target.what == GRIP_NONE) return;
    *hand = (Hand){.grip = (int32_t)target.what,
                   .point = target.point,
                   .x = action->values[0],
                   .y = action->values[1],
                   .tapping = true};
    bear->pressed_at = action->time;
    if (target.what == GRIP_SMALL) pick_up(bear, &target);
    if (target.what == GRIP_BIG) big_grab(bear->big, &target.big);
}

static Vec3 carry_target(const Bear *bear, Ray ray, float y, const Camera *view) {
    const Hand *hand = &bear->play.hand;
    Vec3 middle = box_centre(big_bounds(bear->big));
    float distance = camera_reach(view, ray, vec3_lerp(hand->point, middle, smoothstep_f(0, CARRY_LIFT, hand->y - y)));
    BigHit hit;
    if (big_pick(bear->big, ray, &hit)) distance = hit.distance - HOVER;
    if (ray.direction.y < 0)
        distance = min_f(distance, (min_f(LOWEST_CARRY, hand->point.y) - ray.origin.y) / ray.direction.y);
    return vec3_mad(ray.origin, ray.direction, distance);
}

void bear_hand_move(Bear *bear, const Action *action, const Camera *view) {
    Hand *hand = &bear->play.hand;
    float x = action->values[0], y = action->values[1];
    Ray ray = camera_ray(view, x, y);
    if (square_f(x - hand->x) + square_f(y - hand->y) > square_f(TAP_REACH)) hand->tapping = false;
    if (hand->grip == GRIP_BIG)
        big_move(bear->big, vec3_mad(ray.origin, ray.direction, camera_reach(view, ray, hand->point)));
    if (hand->grip == GRIP_SMALL && !hand->tapping)
        pile_hold(bear->pile, hand->place, hand->held_point, carry_target(bear, ray, y, view));
}

void bear_hand_release(Bear *bear, const Action *action, const Camera *view) {
    Hand hand = bear->play.hand;
    bear_hand_let_go(bear);
    if (hand.grip == GRIP_SMALL && !hand.tapping) bear->play.smalls[hand.place].offered = steps_in(OFFER_SECONDS);
    if (!hand.tapping || action->time - bear->pressed_at > TAP_SECONDS) return;
    bool twice = hand.grip == GRIP_BIG && bear->pressed_at - bear->tapped_at <= DOUBLE_TAP_SECONDS;
    bear->tapped_at = hand.grip == GRIP_BIG && !twice ? action->time : NEVER;
    if (twice)
        bear_hand_drop(bear);
    else
        bear_hand_poke(bear, camera_ray(view, hand.x, hand.y));
}
