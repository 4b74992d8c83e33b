/* One wrestler, whole, in its own space (see mind.h). It knows the other only as a Sight taken before the step, so it
 * makes no difference which of the two is stepped first. */
#pragma once

#include "sumo/fight/mind.h"
#include "sumo/fight/rules.h"

/* A hand's hold on the other: a short tether to a point of one of its bones. */
typedef struct {
    bool holding;
    Bone bone;
    Vec3 rest;
    float slack;
} Clasp;

typedef struct {
    Link bones[BONE_COUNT];
    Glimpse glimpse;
    Clasp clasps[SIDES];
} Sight;

typedef struct {
    Body body;
    Mind mind;
    Posture posture;
    Clasp clasps[SIDES];
    Glimpse glimpses[REACTION_STEPS]; /* a ring; `oldest` is what it sees */
    int oldest;
    int touch_count;
    FigureTouch touches[MAX_TOUCHES];
    float hauled; /* the force of the other's hands on it */
} Wrestler;

/* Between the two wrestlers' spaces. Only signs change, so it is exact. */
static inline Vec3 half_turned(Vec3 v) { return vec3(-v.x, v.y, -v.z); }
static inline Quat quat_half_turned(Quat q) { return (Quat){{q.v.z, q.w, -q.v.x}, -q.v.y}; }

static inline bool holds_belt(const Clasp *clasp) { return clasp->holding && clasp->bone == BONE_PELVIS; }
static inline bool grips_belt(const Clasp clasps[SIDES]) {
    return holds_belt(&clasps[LEFT]) || holds_belt(&clasps[RIGHT]);
}

void wrestler_build(Wrestler *wrestler, const Posture *posture, Vec3 spot, Random random);
/* As the other one sees it. */
void wrestler_show(const Wrestler *wrestler, Sight *sight);
/* Takes in this step's sight of the other. */
Senses wrestler_sense(Wrestler *wrestler, const Sight *rival, float ring_radius);
/* Steps the body in `wrestler->posture`.  */
void wrestler_move(Wrestler *wrestler, const Sight *rival, const Mound *ring);

/* clasp.c. Both wrestlers feel the holds that the sights show, so a hold's two ends agree. */
void clasps_pull(Wrestler *wrestler, const Sight *rival);
void clasps_aim(Wrestler *wrestler, const Sight *rival);
void clasps_exert(Wrestler *wrestler);
void clasps_update(Wrestler *wrestler, const Sight *rival);

/* vigour.c */
void vigour_update(Wrestler *wrestler, float ring_radius);
