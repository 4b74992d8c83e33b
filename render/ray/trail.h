/* What following a cone has shown: its first run through the candy, and the light that it found, sorted by source. */
#pragma once

#include "vec.h"

typedef enum {
    FOUND_SCATTERED, /* into the first run */
    FOUND_BEYOND,    /* outside the wall that ends it */
    FOUND_LATER_SCATTERED,
    FOUND_LATER_BEYOND,
    FOUND_GUESSED,   /* for what was too faint to follow */
    FOUND_NEIGHBOUR, /* on other candy, without going in */
    FOUND_COUNT,
} Found;

typedef struct {
    Vec3 origin;
    float spread;
    Vec3 direction;
    float run;
    Vec3 wall;   /* the normal at the run's end */
    float share; /* that leaves there */
    Vec3 way_out;
    float out_spread;
    Vec3 absorption;
    float escape; /* this, `room` and `lamplight` are the Medium's */
    Vec3 strayed; /* the absorption that scattered light meets */
    float studied;
    Vec3 room;
    float lamplight;
    Vec4 found[FOUND_COUNT];
} Trail;
