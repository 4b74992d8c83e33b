/* What must never happen to any toy, as far as its state and its frames show. */
#pragma once

#include "rig.h"

typedef struct {
    const char *what; /* static; NULL for none */
    const char *subject;
    double value, time;
} Fault;

/* All zeros at time 0. */
typedef struct {
    size_t arena_used;
    const char *phase;
    int64_t phase_start; /* in the player's steps */
    int looks;
    Fault fault; /* the first */
} Watch;

/* Looks at the present instant. Call it LOOKS_A_SECOND times a second of film; some of the calls draw. */
enum { LOOKS_A_SECOND = 10 };
void watch_look(Watch *watch, Rig *rig);

/* A player's `on_cue`. */
void watch_hear(void *watch, const Cue *cue);
