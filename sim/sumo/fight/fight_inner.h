/* What the files behind fight.h share. */
#pragma once

#include "sumo/fight/referee.h"

typedef struct {
    int wrestler; /* NOBODY while it holds nothing */
    HoldKind kind;
    Vec3 rest;           /* the point of the torso that it holds */
    Vec3 target, offset; /* in world space: where that is drawn to, and how far it lies from the picked point */
} UserHand;

/* What the events of a wrestler need to remember from step to step. */
typedef struct {
    BodyState state;
    bool gripping;
    float airtime[SIDES];
    int slap_rest[SIDES], landing_rest; /* steps until each may be heard again */
} Ear;

struct Fight {
    Wrestler wrestlers[WRESTLERS];
    int east; /* this one's space is the world's, turned by half; the other's is the world's */
    Mound ring;
    bool sudden;
    FightPhase phase;
    int phase_steps;
    Referee referee;
    UserHand hand;

    Ear ears[WRESTLERS];
    bool clashed;
    int bump_rest;
    int event_count;
    FightEvent events[MAX_FIGHT_EVENTS];
};

/* From a wrestler's space to the world's, or back. */
static inline Vec3 across(const Fight *fight, int wrestler, Vec3 v) {
    return wrestler == fight->east ? half_turned(v) : v;
}

/* user_hand.c */
void user_hand_pull(Fight *fight);

/* events.c. The event's point and direction are in world space. */
void announce(Fight *fight, FightEvent event);
void notice_events(Fight *fight);
