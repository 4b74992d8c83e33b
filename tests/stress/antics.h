/* A player with no sense, for any toy: it knows only the toy's tables, and where the candy is in the picture. */
#pragma once

#include "random.h"
#include "rig.h"

typedef struct {
    Random random;
    /* Its mood changes now and then. Were every action always in play, `clear` would never let a pile build. */
    float haste;      /* mean seconds between inputs */
    uint32_t shunned; /* a bit for each kind of action */
    Vec3 finger;      /* x and y */
    int moves_left;
} Antics;

Antics antics_start(uint32_t seed);

/* Gives one live input, and returns how many seconds to wait for the next. */
double antics_next(Antics *antics, Rig *rig);
