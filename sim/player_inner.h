/* What playback, in player.c, shares with live input, in player_live.c. */
#pragma once

#include "player.h"

/* Film time and the world's time are both counted in these parts of a tick, about two microseconds each. Whole numbers
 * make them independent of how the host divides its way, and let a rounded decimal name a tick. */
enum { TICK = 4096 };

typedef struct {
    Orbit from, to;
    double start, seconds;
} Glide;

struct Player {
    PlayerDef def;
    Take *take;
    ToyHost host;
    void *toy;
    Action settings[MAX_SETTINGS];
    Glide glide;
    float speed;
    int next_action;
    int64_t lap;         /* of a demo's loop */
    int64_t now;         /* film time within the lap */
    int64_t tick;        /* the last at or before `now`; its actions have been applied */
    int64_t world;       /* the world's time at that tick */
    int64_t steps;       /* since time 0 */
    int64_t total_steps; /* since creation */
    int64_t cue_tick;
    int64_t lag; /* how far live frames trail `now`: less than a tick */
    bool live, stopped_recording;
};

static inline int64_t parts_of(double seconds) { return (int64_t)(seconds * (STEPS_PER_SECOND * TICK) + 0.5); }
static inline double seconds_of(int64_t parts) { return (double)parts / (STEPS_PER_SECOND * TICK); }
static inline int64_t ticks_up(int64_t parts) { return (parts + TICK - 1) / TICK; }

Action toy_initial_setting(const Toy *toy, int row);
void player_apply(Player *p, Action action);     /* at the present tick */
void player_run_to(Player *p, int64_t film);     /* forwards, within the lap */
void player_seek_parts(Player *p, int64_t film); /* counted from the start of the first lap */
