/* The last few seconds of the fight, a scene a step. Every picture is drawn from here, live or replayed, so a replay
 * shows what happened and simulates nothing. A place on the reel is a step's number, with a fraction. */
#pragma once

#include "sumo/look/state.h"

/* Enough for a replay, what followed it, and the dust that hung in the air when it began. */
enum { REEL_SCENES = 6 * STEPS_PER_SECOND };

typedef struct {
    FightView view;
    LookState look;
    int event_count;
    FightEvent events[MAX_FIGHT_EVENTS];
} Scene;

typedef struct {
    int64_t first, last; /* the oldest scene since the last cut that is still kept, and the newest */
    Scene scenes[REEL_SCENES];
} Reel;

/* Starts again from step 0 and from no time. Cut next. */
void reel_empty(Reel *reel);
/* Adds the fight as it stands, and forgets all before it. */
void reel_cut(Reel *reel, const Fight *fight);
/* Adds the step that the fight has just taken. */
void reel_record(Reel *reel, const Fight *fight, float wobble);
void reel_poke(Reel *reel, const FightPick *pick, Vec3 direction);

/* A step that is not kept gives the nearest that is. */
const Scene *reel_scene(const Reel *reel, int64_t step);
LookState reel_look(const Reel *reel, double place);

static inline const Scene *reel_latest(const Reel *reel) { return reel_scene(reel, reel->last); }
