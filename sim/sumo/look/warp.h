/* Where one instant takes each point of a wrestler's rest shape: the bones, and then the jelly's own give. */
#pragma once

#include "sumo/look/body.h"
#include "sumo/look/state.h"

enum { MAX_SWIRLS = 18, MAX_PRESSES = 5 };

/* Moves its centre by `offset`, and the jelly round it so that no volume is lost, out to `radius`. */
typedef struct {
    Vec3 centre, offset;
    float radius;
} Swirl;

/* Something flat that the trunk or the head is pressed against. */
typedef struct {
    Vec3 point, normal; /* the normal points out of the body */
    float depth;        /* what is pressed in this far comes out sideways */
    bool head;
    bool flattens; /* false for the ground, which has a shape of its own */
} Press;

typedef struct {
    Affine bones[BONE_COUNT];
    Swirl swirls[MAX_SWIRLS];
    Press presses[MAX_PRESSES];
    int swirl_count, press_count;
    float brink; /* the radius of the ring's flat top */
} Warp;

/* A jiggle's place in the rest shape, and its spring at the usual wobble. */
typedef struct {
    Bone bone;
    Vec3 centre;
    float radius;
    float hertz;
    float limit; /* of its offset */
} JiggleDef;

extern const JiggleDef JIGGLES[JIGGLE_COUNT];

/* Where a bone has taken a point of the rest shape, before any give. */
static inline Vec3 carried(const BonePose *bones, Bone bone, Vec3 rest) {
    return affine_apply(bone_transform(bones[bone], bone), rest);
}

void warp_of(const LookState *state, int wrestler, Warp *warp);

/* The depth of the deepest press. */
float warp_squash(const Warp *warp);

/* How far a point is above the ring or the floor, and which way that is. */
float ground_clearance(Vec3 point, float ring_radius, Vec3 *normal);
