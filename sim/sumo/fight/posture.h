/* What a wrestler asks of its body for one step. The body gets as near to it as its motors and its footing allow. */
#pragma once

#include <stdbool.h>

#include "sumo/fight/skeleton.h"

#define ANYWHERE 1e9f /* for `keep_within` */

typedef enum {
    FEET_STEP,   /* they carry it, and step where its balance needs them */
    FEET_ROOTED, /* they carry it where they are */
    FEET_LOOSE,  /* they go to `feet`, and the assist alone keeps it upright */
} FeetMode;

/* The part of a posture that the body eases towards. */
typedef struct {
    float squat;              /* how far the hips are below their rest height */
    float width;              /* from the middle out to each foot */
    float pitch, roll, twist; /* of the trunk, in radians: forward, to its right, to its left */
    float head_roll;
    Vec3 hands[SIDES]; /* in the torso's rest space */
} Stance;

/* What an arm does beyond holding its stance. */
typedef struct {
    bool grabs; /* the hand takes `bone` of the opponent as soon as it is there; the pelvis, by the belt */
    Bone bone;
    Vec3 force; /* exerted by the hand; one that grabs waits until it holds */
} ArmWork;

typedef struct {
    Stance stance;
    Vec3 velocity;     /* level */
    float drive;       /* the most force that the feet spend on it */
    float heading;     /* radians from +z towards +x */
    float turn_rate;   /* radians a second */
    float quickness;   /* how fast the stance is taken, in shares a second */
    float arm_power;   /* 1 when fresh */
    float brace;       /* scales the assist */
    float effort;      /* 1 is hard; it costs stamina */
    float keep_within; /* no step lands further than this from the ring's middle */
    FeetMode feet_mode;
    bool raised[SIDES]; /* this foot alone goes to `feet` */
    Vec3 feet[SIDES];   /* the ankles, in the pelvis's rest space */
    Vec3 launch;        /* a velocity to add: the bound onto the ring, which is beyond the legs */
    ArmWork arms[SIDES];
} Posture;

/* At ease. */
Posture posture_standing(float heading);

/* Puts both hands at a point that is given for the left one. */
static inline void set_hands(Posture *posture, float x, float y, float z) {
    for (int side = 0; side < SIDES; side++) posture->stance.hands[side] = vec3(side_sign(side) * x, y, z);
}

static inline void set_feet(Posture *posture, float x, float y, float z) {
    for (int side = 0; side < SIDES; side++) posture->feet[side] = vec3(side_sign(side) * x, y, z);
}

static inline float heading_of(Vec3 direction) { return atan2_f(direction.x, direction.z); }
/* The shorter way round from one heading to another. */
static inline float heading_gap(float from, float to) {
    return to - from - 2 * PI * floorf((to - from) / (2 * PI) + 0.5f);
}
/* A quarter turn to the left. */
static inline Vec3 left_of(Vec3 forward) { return vec3(forward.z, 0, -forward.x); }
