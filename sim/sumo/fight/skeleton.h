/* A wrestler's bones at rest: standing on y = 0, facing +z, its left at +x, arms held clear of the belly. Lengths are
 * in body heights. */
#pragma once

#include "vec.h"

/* A parent comes before its children, and the bones of a limb follow one another. */
typedef enum {
    BONE_PELVIS,
    BONE_TORSO,
    BONE_HEAD,
    BONE_LEFT_UPPER_ARM,
    BONE_LEFT_FOREARM,
    BONE_RIGHT_UPPER_ARM,
    BONE_RIGHT_FOREARM,
    BONE_LEFT_THIGH,
    BONE_LEFT_SHIN,
    BONE_LEFT_FOOT,
    BONE_RIGHT_THIGH,
    BONE_RIGHT_SHIN,
    BONE_RIGHT_FOOT,
    BONE_COUNT,
} Bone;

enum { LEFT, RIGHT, SIDES };

typedef struct {
    int parent;    /* -1 for the pelvis */
    Vec3 pivot;    /* the joint with its parent */
    Vec3 from, to; /* the capsule that collides; a forearm's `to` is the hand, and a foot's the toes */
    float radius;
} BoneShape;

extern const BoneShape SKELETON[BONE_COUNT];

/* Hands grip the belt here. It is carried by the pelvis. */
#define BELT_HEIGHT 0.33f
#define BELT_RADIUS 0.25f

static inline Bone upper_arm_bone(int side) { return side == LEFT ? BONE_LEFT_UPPER_ARM : BONE_RIGHT_UPPER_ARM; }
static inline Bone forearm_bone(int side) { return side == LEFT ? BONE_LEFT_FOREARM : BONE_RIGHT_FOREARM; }
static inline Bone thigh_bone(int side) { return side == LEFT ? BONE_LEFT_THIGH : BONE_RIGHT_THIGH; }
static inline Bone foot_bone(int side) { return side == LEFT ? BONE_LEFT_FOOT : BONE_RIGHT_FOOT; }
/* Which way along x a side lies. */
static inline float side_sign(int side) { return side == LEFT ? 1.0f : -1.0f; }
