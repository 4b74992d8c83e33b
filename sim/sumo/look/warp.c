#include "sumo/look/warp.h"

#include "sumo/fight/ring.h"

const JiggleDef JIGGLES[JIGGLE_COUNT] = {
    [JIGGLE_TRUNK] = {BONE_TORSO, {0, 0.75f, 0.03f}, 0, 4.2f, 0.075f},
    [JIGGLE_BELLY] = {BONE_TORSO, {0, 0.42f, 0.3f}, 0.5f, 3.6f, 0.07f},
    [JIGGLE_CHEST] = {BONE_TORSO, {0, 0.6f, 0.2f}, 0.34f, 5.3f, 0.03f},
    [JIGGLE_SEAT] = {BONE_PELVIS, {0, 0.32f, -0.2f}, 0.34f, 4.7f, 0.04f},
    [JIGGLE_CHEEKS] = {BONE_HEAD, {0.19f, 0.765f, 0.12f}, 0.21f, 6.1f, 0.026f},
    [JIGGLE_TOPKNOT] = {BONE_HEAD, {0, 1.15f, -0.03f}, 0.19f, 5.0f, 0.05f},
    [JIGGLE_LEFT_ARM] = {BONE_LEFT_UPPER_ARM, {0.4f, 0.52f, 0.03f}, 0.24f, 6.8f, 0.028f},
    [JIGGLE_RIGHT_ARM] = {BONE_RIGHT_UPPER_ARM, {-0.4f, 0.52f, 0.03f}, 0.24f, 6.8f, 0.028f},
};

static const Vec3 TRUNK_ROOT = {0, 0.25f, 0}; /* the trunk squashes and sways about this */

/* A dent sinks in, springs back and rings; a wider, slower wave runs out from it. */
static const float DENT_RADIUS = 0.21f, DENT_HERTZ = 4.5f, DENT_DECAY = 5; /* per second */
static const float WAVE_DELAY = 0.06f, WAVE_SHARE = 0.5f, WAVE_SPEED = 1.1f, WIDEST_WAVE = 0.6f;

static const float PRESS_REACH = 0.2f; /* balls with a wider gap than this leave each other alone */
static const float HAND_DENT_RADIUS = 0.2f, DEEPEST_HAND_DENT = 0.055f;

float ground_clearance(Vec3 point, float ring_radius, Vec3 *normal) {
    Vec3 level = vec3(point.x, 0, point.z), outwards = vec3_unit(level);
    Vec3 slope = vec3_unit(vec3(RING_HEIGHT, RING_SLOPE_RUN, 0));
    float from_side = (vec3_length(level) - ring_radius - RING_SHOULDER) * slope.x + point.y * slope.y;
    bool on_side = from_side > point.y && from_side < point.y + RING_HEIGHT;
    *normal = on_side ? vec3_mad(vec3(0, slope.y, 0), outwards, slope.x) : vec3(0, 1, 0);
    return min_f(max_f(point.y, from_side), point.y + RING_HEIGHT);
}

static Vec3 flesh_centre(const WrestlerLook *look, int flesh) {
    return carried(look->bones, FLESH[flesh].bone, FLESH[flesh].centre);
}

/* Eases towards the limit, where a clamp would show as a pause in the wobble. */
static Vec3 jiggle_offset(const WrestlerLook *look, Jiggle jiggle) {
    Vec3 offset = look->jiggles[jiggle].offset;
    return vec3_scale(offset, 1 / sqrtf(1 + vec3_dot(offset, offset) / square_f(JIGGLES[jiggle].limit)));
}

/* Shears and stretches all that is above the hips, and narrows it by as much as it grows taller. */
static Affine trunk_strain(const WrestlerLook *look) {
    Vec3 up = quat_apply(look->bones[BONE_TORSO].turn, vec3(0, 1, 0)),
         root = carried(look->bones, BONE_PELVIS, TRUNK_ROOT);
    Vec3 lean = vec3_scale(jiggle_offset(look, JIGGLE_TRUNK), 1 / (JIGGLES[JIGGLE_TRUNK].centre.y - TRUNK_ROOT.y));
    float girth = 1 / sqrtf(1 + vec3_dot(lean, up));
    Vec3 along = vec3_mad(lean, up, 1 - girth);
    Mat3 strain = {vec3_mad(vec3(girth, 0, 0), along, up.x), vec3_mad(vec3(0, girth, 0), along, up.y),
                   vec3_mad(vec3(0, 0, girth), along, up.z)};
    return (Affine){strain, vec3_sub(root, mat3_apply(strain, root))};
}

static void add_swirl(Warp *warp, Vec3 centre, Vec3 offset, float radius) {
    const float unseen = 1e-4f;
    if (vec3_length(offset) > unseen) warp->swirls[warp->swirl_count++] = (Swirl){centre, offset, radius};
}

static void add_jiggles(Warp *warp, const WrestlerLook *look) {
    for (Jiggle jiggle = JIGGLE_BELLY; jiggle < JIGGLE_COUNT; jiggle++) {
        const JiggleDef *def = &JIGGLES[jiggle];
        Vec3 offset = jiggle_offset(look, jiggle), twin = {-def->centre.x, def->centre.y, def->centre.z};
        add_swirl(warp, affine_apply(warp->bones[def->bone], def->centre), offset, def->radius);
        if (jiggle == JIGGLE_CHEEKS) add_swirl(warp, affine_apply(warp->bones[def->bone], twin), offset, def->radius);
    }
}

static float ringing(float age) {
    return age > 0 ? exp_f(0.25f * DENT_DECAY / DENT_HERTZ - DENT_DECAY * age) * sin_f(2 * PI * DENT_HERTZ * age) : 0;
}

static void add_dent(Warp *warp, const Dent *dent) {
    Affine bone = warp->bones[dent->bone];
    Vec3 centre = affine_apply(bone, dent->point), push = mat3_apply(bone.linear, dent->push);
    add_swirl(warp, centre, vec3_scale(push, ringing(dent->age)), DENT_RADIUS);
    add_swirl(warp, centre, vec3_scale(push, WAVE_SHARE * ringing(dent->age - WAVE_DELAY)),
              min_f(DENT_RADIUS + WAVE_SPEED * dent->age, WIDEST_WAVE));
}

/* Both wrestlers find the same plane, so their flat faces meet. */
static void press_together(Warp *warp, Vec3 own, int own_flesh, Vec3 other, int other_flesh) {
    float radius = FLESH[own_flesh].radius, both = radius + FLESH[other_flesh].radius;
    float distance = vec3_distance(own, other), share = radius / both;
    if (distance > both + PRESS_REACH) return;
    warp->presses[warp->press_count++] = (Press){vec3_lerp(own, other, share), vec3_unit(vec3_sub(other, own)),
                                                 max_f(both - distance, 0) * share, own_flesh == FLESH_HEAD, true};
}

static void press_hand_in(Warp *warp, Vec3 own, int own_flesh, Vec3 hand) {
    float radius = FLESH[own_flesh].radius, depth = radius + FLESH[FLESH_LEFT_HAND].radius - vec3_distance(own, hand);
    Vec3 inwards = vec3_unit(vec3_sub(own, hand));
    add_swirl(warp, vec3_mad(own, inwards, -radius), vec3_scale(inwards, clamp_f(depth, 0, DEEPEST_HAND_DENT)),
              HAND_DENT_RADIUS);
}

static void add_contacts(Warp *warp, const WrestlerLook *look, const WrestlerLook *opponent, float ring_radius) {
    for (int flesh = FLESH_TRUNK; flesh <= FLESH_HEAD; flesh++) {
        Vec3 own = flesh_centre(look, flesh);
        for (int other = FLESH_TRUNK; other <= FLESH_HEAD; other++)
            press_together(warp, own, flesh, flesh_centre(opponent, other), other);
        for (int hand = FLESH_LEFT_HAND; hand <= FLESH_RIGHT_HAND; hand++)
            press_hand_in(warp, own, flesh, flesh_centre(opponent, hand));
    }
    Vec3 trunk = flesh_centre(look, FLESH_TRUNK), up;
    float clearance = ground_clearance(trunk, ring_radius, &up), depth = FLESH[FLESH_TRUNK].radius - clearance;
    if (depth > 0)
        warp->presses[warp->press_count++] = (Press){vec3_mad(trunk, up, -clearance), vec3_neg(up), .depth = depth};
}

void warp_of(const LookState *state, int wrestler, Warp *warp) {
    const WrestlerLook *look = &state->wrestlers[wrestler];
    Affine strain = trunk_strain(look);
    warp->swirl_count = warp->press_count = 0;
    warp->brink = state->ring_radius + RING_SHOULDER;
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        warp->bones[bone] = bone_transform(look->bones[bone], bone);
        if (bone < BONE_LEFT_THIGH) warp->bones[bone] = affine_mul(strain, warp->bones[bone]);
    }
    add_jiggles(warp, look);
    for (const Dent *dent = look->dents; dent < look->dents + MAX_DENTS; dent++) add_dent(warp, dent);
    add_contacts(warp, look, &state->wrestlers[1 - wrestler], state->ring_radius);
}

float warp_squash(const Warp *warp) {
    float deepest = 0;
    for (int i = 0; i < warp->press_count; i++) deepest = max_f(deepest, warp->presses[i].depth);
    return deepest;
}
