/* The skeleton as a figure: its masses, joints and muscles. */
#pragma once

#include "physics/figure.h"
#include "sumo/fight/skeleton.h"

enum { HEEL = 0, TOE = 1, ELBOW = 0, HAND = 1 }; /* the ends of a foot and of a forearm */

float anatomy_mass(void);
void anatomy_build(Figure *figure);
/* Aims a bone's motor, with `tone` of its full strength. */
void anatomy_drive(Figure *figure, Bone bone, Quat target, float tone);
/* Aims an arm or a leg, by its upper bone, so that its wrist or ankle is at `tip` in the parent's rest space. `twist`
 * turns the plane in which it bends. */
void anatomy_reach(Figure *figure, Bone upper, Vec3 tip, Quat twist, float tone);
/* Adds the torques with which `bones` bones, from `upper` on, would exert a force at a point. */
void anatomy_exert(Figure *figure, Bone upper, int bones, Vec3 point, Vec3 force);

static inline bool is_foot(int bone) { return bone == BONE_LEFT_FOOT || bone == BONE_RIGHT_FOOT; }
static inline bool is_forearm(int bone) { return bone == BONE_LEFT_FOREARM || bone == BONE_RIGHT_FOREARM; }
/* The pelvis, torso or head. */
static inline bool is_trunk(int bone) { return bone <= BONE_HEAD; }
static inline Vec3 facing_of(const Link *link) { return quat_apply(link->turn, vec3(0, 0, 1)); }
static inline Vec3 up_of(const Link *link) { return quat_apply(link->turn, vec3(0, 1, 0)); }
