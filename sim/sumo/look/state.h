/* All that the picture shows of a fight at one instant: the bones, and the wobble, tassels and faces that follow them.
 * Plain data without pointers or padding, so it may be copied, blended and hashed. It never acts back on the fight. */
#pragma once

#include "sumo/fight/fight.h"

enum { WRESTLER_TERRACOTTA, WRESTLER_SMOKY };
enum { MAX_DENTS = 2, BELT_TASSELS = 6 };

typedef enum {
    EXPRESSION_CALM,
    EXPRESSION_DETERMINED,
    EXPRESSION_STRAINED,
    EXPRESSION_SURPRISED,
    EXPRESSION_DIZZY,
    EXPRESSION_GRINNING,
    EXPRESSION_COUNT,
} Expression;

typedef enum {
    JIGGLE_TRUNK, /* all that is above the hips squashes and sways */
    JIGGLE_BELLY,
    JIGGLE_CHEST,
    JIGGLE_SEAT,
    JIGGLE_CHEEKS,
    JIGGLE_TOPKNOT,
    JIGGLE_LEFT_ARM,
    JIGGLE_RIGHT_ARM,
    JIGGLE_COUNT,
} Jiggle;

/* A mass on a spring, carried by a point of the skeleton. World space. */
typedef struct {
    Vec3 offset, velocity; /* of the mass, from that point */
    Vec3 carried;          /* the point's own velocity */
} Spring;

typedef struct {
    Vec3 point, push; /* in the rest skeleton; the push is the dent at its deepest */
    float age;        /* seconds */
    int bone;
} Dent;

typedef struct {
    BonePose bones[BONE_COUNT];
    Spring jiggles[JIGGLE_COUNT], tassels[BELT_TASSELS];
    Dent dents[MAX_DENTS];
    float expressions[EXPRESSION_COUNT]; /* how far each shows; they add up to 1 */
    float dazed, startled;               /* seconds left of each */
    Vec3 gaze;                           /* towards the opponent, in the head's axes */
} WrestlerLook;

typedef struct {
    WrestlerLook wrestlers[WRESTLERS];
    float ring_radius;
    float seconds; /* of simulation; a cut does not restart it */
} LookState;

/* A cut: both are at rest in the view's pose. A state's life starts zeroed, with a call to this. */
void look_cut(LookState *state, const FightView *view);

/* Call it after each step of the fight. `wobble` runs from 0, firm, to 1, very soft; 0.5 is usual. */
void look_step(LookState *state, const FightView *view, const FightEvent *events, int event_count, float wobble);

/* A finger's dent, which wobbles out from the picked point. `direction` is the finger's. */
void look_poke(LookState *state, const FightPick *pick, Vec3 direction);

/* `t` may lie a little outside 0 to 1. Never blend across a cut. */
LookState look_blend(const LookState *from, const LookState *to, float t);
