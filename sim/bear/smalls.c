/* The small bears' lives: they come, squash, lose their heads and go. */
#include "bear/rules.h"

static const float HEIGHT_SPREAD = 0.04f;
/* Several times the big bear's: at their true weight, a hail of them would hardly show on it. */
static const float DENSITY = 10;
static const float FIRST_PRESENCE = 0.45f, ARRIVING_SECONDS = 0.07f, LEAVING_SECONDS = 0.3f;
static const float SMALLEST_BODY = 0.1f; /* of its full size, while it shrinks away */
static const float SQUASH_PER_SPEED = 0.11f, MOST_SQUASH = 0.34f, PINCH_SECONDS = 0.08f;
/* Per second, on level motion: the rain bursts wide, and still comes down on the tray and about the big bear's feet. */
static const float RAIN_DRAG = 3.5f;
static const float STRAY_RADIUS = 1.3f;  /* beyond this it has left the scene */
static const float RESTING_SPEED = 0.1f; /* units per second */
static const float ENGULFED_GAP = -0.018f, ENGULFED_SECONDS = 0.75f;
static const float PICK_SLACK = 0.012f;     /* a finger is wider than a ray */
static const Vec3 HEAD_TOSS = {0, 1.3f, 0}; /* units per second */

/* Belly, feet and hands, then head and ears, on the unit bear. */
static const Vec4 LUMPS[] = {
    {0, 0.33f, 0, 0.22f},          {0.14f, 0.09f, 0.07f, 0.11f},   {-0.14f, 0.09f, 0.07f, 0.11f},
    {0.22f, 0.48f, 0.16f, 0.075f}, {-0.22f, 0.48f, 0.16f, 0.075f}, {0, 0.75f, 0.02f, 0.2f},
    {0.165f, 0.92f, 0, 0.07f},     {-0.165f, 0.92f, 0, 0.07f},
};
enum { BODY_LUMPS = 5, HEAD_LUMPS = 3 };

Compound smalls_fit(SmallMould *mould, BearPart part) {
    int count = (part == BEAR_HEAD ? 0 : BODY_LUMPS) + (part == BEAR_HEADLESS ? 0 : HEAD_LUMPS);
    return compound_fit(bear_small_mesh(mould, DETAIL_MEDIUM), LUMPS + (part == BEAR_HEAD ? BODY_LUMPS : 0), count);
}

static const Compound *compound_of(Bear *bear, BearPart part) {
    if (bear->compounds[part].volume == 0) bear->compounds[part] = smalls_fit(bear->moulds[part], part);
    return &bear->compounds[part];
}

static float body_scale(const Small *small) {
    return small->height * max_f(smoothstep_f(0, 1, small->presence), SMALLEST_BODY);
}

static int add_body(Bear *bear, Body body, Small small) {
    body.shape = compound_of(bear, (BearPart)small.part);
    body.scale = body_scale(&small);
    body.mass = DENSITY * body.shape->volume * small.height * small.height * small.height;
    int place = pile_add(bear->pile, &body);
    if (place >= 0) bear->play.smalls[place] = small;
    return place;
}

bool smalls_add(Bear *bear, Body body) {
    float height = SMALL_HEIGHT * (1 + random_between(&bear->random, -HEIGHT_SPREAD, HEIGHT_SPREAD));
    Small small = {
        .number = bear->play.births, .part = BEAR_WHOLE, .height = height, .presence = FIRST_PRESENCE, .raining = true};
    if (add_body(bear, body, small) < 0) return false;
    bear->play.births++;
    if (smalls_count(bear, false) >= 100) news_toast(bear, TOAST_HUNDRED);
    return true;
}

static bool is_held(const Bear *bear, int place) {
    return bear->play.hand.grip == GRIP_SMALL && bear->play.hand.place == place;
}

void smalls_remove(Bear *bear, int place) {
    if (is_held(bear, place)) bear_hand_let_go(bear);
    pile_remove(bear->pile, place);
    bear->play.smalls[place] = (Small){0};
}

void smalls_dismiss(Bear *bear, int place, int wait_steps) {
    if (small_stays(bear, place)) bear->play.smalls[place].leaving = 1 + wait_steps;
}

void smalls_clear(Bear *bear, float within_seconds) {
    int latest = steps_in(max_f(within_seconds - LEAVING_SECONDS, 0));
    for (int place = 0; place < PILE_BODIES; place++)
        if (small_stays(bear, place)) smalls_dismiss(bear, place, random_below(&bear->random, latest + 1));
}

void smalls_squash(Bear *bear, int place, Vec3 axis, float amount, float depth) {
    Small *small = &bear->play.smalls[place];
    if (amount < small->squash * (float)small->squash_steps / SQUASH_STEPS) return;
    small->squash = amount;
    small->squash_axis = axis;
    small->squash_depth = depth;
    small->squash_steps = SQUASH_STEPS;
}

/* The same body in the same place, as only one part of it. */
static Body part_of(Bear *bear, Body body, BearPart part) {
    Vec3 offset = vec3_sub(compound_of(bear, part)->centre, body.shape->centre);
    body.now.position = vec3_mad(body.now.position, quat_apply(body.now.rotation, offset), body.scale);
    return body;
}

bool smalls_behead(Bear *bear, int place) {
    Small small = bear->play.smalls[place];
    if (small.part != BEAR_WHOLE) return false;
    Body head = part_of(bear, bear->bodies[place], BEAR_HEAD), rest = part_of(bear, bear->bodies[place], BEAR_HEADLESS);
    head.velocity = vec3_add(head.velocity, HEAD_TOSS);
    head.spin = vec3_scale(random_direction(&bear->random), TUMBLE_SPIN);
    smalls_remove(bear, place);
    small.part = BEAR_HEADLESS;
    add_body(bear, rest, small);
    small.part = BEAR_HEAD;
    add_body(bear, head, small);
    return true;
}

int smalls_pick(const Bear *bear, Ray ray, float *distance) {
    int picked = -1;
    for (int place = 0; place < PILE_BODIES; place++) {
        const Body *body = &bear->bodies[place];
        for (int i = 0; small_stays(bear, place) && i < body->shape->spheres.count; i++) {
            Vec3 offset = quat_apply(body->now.rotation, spheres_centre(&body->shape->spheres, i));
            Vec3 to = vec3_sub(vec3_mad(body->now.position, offset, body->scale), ray.origin);
            float along = vec3_dot(to, ray.direction), miss = vec3_distance(to, vec3_scale(ray.direction, along));
            float radius = body->shape->spheres.radius[i] * body->scale;
            /* A near miss counts as farther off, so that the bear under the finger beats the one beside it. */
            float at = miss < radius ? along - sqrtf(radius * radius - miss * miss) : along + SMALL_HEIGHT / 2;
            if (miss > radius + PICK_SLACK || at <= 0 || at >= *distance) continue;
            *distance = at;
            picked = place;
        }
    }
    return picked;
}

int smalls_count(const Bear *bear, bool heads) {
    int count = 0;
    for (int place = 0; place < PILE_BODIES; place++)
        count += small_stays(bear, place) && (bear->play.smalls[place].part == BEAR_HEAD) == heads;
    return count;
}

/* The oldest that is at rest, or failing that the oldest. */
static int next_to_go(const Bear *bear, bool heads) {
    int chosen = -1;
    int64_t best = INT64_MAX;
    for (int place = 0; place < PILE_BODIES; place++) {
        const Small *small = &bear->play.smalls[place];
        if (!small_stays(bear, place) || (small->part == BEAR_HEAD) != heads) continue;
        bool busy = bear->bodies[place].speed > RESTING_SPEED;
        int64_t rank = (int64_t)(is_held(bear, place) ? 2 : busy) << 32 | small->number;
        if (rank < best) {
            best = rank;
            chosen = place;
        }
    }
    return chosen;
}

static void keep_to_cap(Bear *bear, bool heads, int cap) {
    for (int count = smalls_count(bear, heads); count > cap; count--) smalls_dismiss(bear, next_to_go(bear, heads), 0);
}

static void rain(Bear *bear, int place) {
    Body *body = &bear->bodies[place];
    bear->play.smalls[place].raining = !body->grounded && body->speed > RESTING_SPEED && !is_held(bear, place);
    body->velocity.x *= 1 - RAIN_DRAG * STEP_SECONDS;
    body->velocity.z *= 1 - RAIN_DRAG * STEP_SECONDS;
}

/* Two bears share the blow, and each gives about its centre, so that it stays on whatever it lies on. */
static void squash_on(Bear *bear, int place, Hit hit) {
    float amount = min_f(hit.speed * SQUASH_PER_SPEED, MOST_SQUASH);
    bool shared = hit.surface == SURFACE_BODY;
    smalls_squash(bear, place, hit.normal, shared ? amount / 2 : amount, shared ? 0 : hit.depth);
}

static void watch(Bear *bear, int place) {
    Small *small = &bear->play.smalls[place];
    const Body *body = &bear->bodies[place];
    small->squash_steps = max_i(small->squash_steps - 1, 0);
    small->pinch = saturate_f(small->pinch + STEP_SECONDS / (is_held(bear, place) ? PINCH_SECONDS : -PINCH_SECONDS));
    if (body->asleep) return;
    if (small->raining) rain(bear, place);
    if (body->hit.speed > 0) squash_on(bear, place, body->hit);
    /* One that the big bear has trodden into itself could never come to rest. */
    small->engulfed = body->soft_gap < ENGULFED_GAP && !is_held(bear, place) ? small->engulfed + 1 : 0;
    Vec3 at = body->now.position;
    bool strayed = square_f(at.x) + square_f(at.z) > square_f(STRAY_RADIUS * bear->play.feeding.framed);
    if ((strayed && !is_held(bear, place)) || small->engulfed > steps_in(ENGULFED_SECONDS))
        smalls_dismiss(bear, place, 0);
}

static void come_or_go(Bear *bear, int place) {
    Small *small = &bear->play.smalls[place];
    small->presence_before = small->presence;
    if (small->leaving == 1 && small->presence == 0) {
        smalls_remove(bear, place);
        return;
    }
    if (small->leaving > 1) small->leaving--;
    small->presence =
        saturate_f(small->presence + STEP_SECONDS / (small->leaving == 1 ? -LEAVING_SECONDS : ARRIVING_SECONDS));
    if (small->presence == small->presence_before) return;
    pile_wake(bear->pile, place);
    bear->bodies[place].scale = body_scale(small);
}

void smalls_step(Bear *bear) {
    keep_to_cap(bear, false, bear->cap);
    keep_to_cap(bear, true, HEAD_CAP);
    for (int place = 0; place < PILE_BODIES; place++) {
        if (!bear->bodies[place].shape) continue;
        watch(bear, place);
        come_or_go(bear, place);
    }
}
