/* A wrestler's body: the figure, and the reflexes that hold a posture on it. */
#pragma once

#include "sumo/fight/anatomy.h"
#include "sumo/fight/posture.h"

enum { NO_SIDE = -1 };

typedef enum { BODY_UP, BODY_DOWN, BODY_RISING } BodyState;

typedef struct {
    int swinging, last; /* sides */
    float progress;     /* of the step, 0 to 1 */
    Vec3 from;          /* where the ankle left the ground */
    Vec3 ankles[SIDES]; /* the last targets, in the pelvis's rest space */
    float airtime[SIDES];
    float sink, squat; /* how far its stride lowers the hips, and how far they are lowered in all */
    float load;        /* on both feet, in the last step */
    float ground;      /* the height that it stands at */
    Vec3 thrust;       /* the level force that it has lately asked of the ground */
} Gait;

typedef struct {
    Figure figure;
    BodyState state;
    float state_seconds, still_seconds;
    Stance stance;
    float heading;
    Quat yaw;     /* the heading as a turn... */
    Vec3 forward; /* ...and as a vector */
    Gait gait;
    Vec3 pushed; /* the recent level force from the opponent and the user */
    Vec3 tipped; /* which way the pelvis is forced from its posture, times the angle */
    float balance, stamina;
    float jolt;    /* 0 to 1: the blows of the last moments */
    float footing; /* 1 with a foot down, fading to 0 in the air */
} Body;

/* At rest in a posture, with its feet at `spot`. */
void body_build(Body *body, const Posture *posture, Vec3 spot);
/* Sets the motors. Call it once the step's outside forces are on the figure. */
void body_hold(Body *body, const Posture *posture);
/* Turns it ragdoll, or keeps it so. It gets up by itself once it lies still. */
void body_topple(Body *body);
/* After a step: notices footfalls and falls. */
void body_feel(Body *body, const Posture *posture);

/* The legs' share of body_hold. `assist` is the upright assist's present limit. */
void gait_hold(Body *body, const Posture *posture, float assist, float tone);
/* The legs' share of body_build. */
void gait_place(Body *body);

/* Goes a share of the way, and the last of it at once, so that no decay ends in denormals. */
static inline float ease_f(float from, float to, float share) {
    return fabsf(to - from) < 1e-6f ? to : lerp_f(from, to, share);
}
static inline Vec3 vec3_ease(Vec3 from, Vec3 to, float share) {
    return vec3(ease_f(from.x, to.x, share), ease_f(from.y, to.y, share), ease_f(from.z, to.z, share));
}

static inline bool body_planted(const Body *body, int side) { return body->gait.airtime[side] < 0.03f; }
static inline Vec3 body_ankle(const Body *body, int side) { return body->figure.links[foot_bone(side)].pivot; }
static inline Vec3 body_hand(const Body *body, int side) { return body->figure.links[forearm_bone(side)].ends[HAND]; }
