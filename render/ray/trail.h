/* What following a cone has shown: its first run through the candy, and the light that it found, sorted by source. */
#pragma once

#include "vec.h"

typedef enum {
    FOUND_SCATTERED, /* into the first run */
    FOUND_ROOM,      /* outside the wall that ends it */
    FOUND_LAMPS,     /* the same */
    FOUND_LATER_SCATTERED,
    FOUND_LATER_ROOM,
    FOUND_LATER_LAMPS,
    FOUND_NEIGHBOUR,           /* on other candy, without going in */
    FOUND_WITHIN,              /* in other candy, and beyond it */
    FOUND_TRAPPED,             /* a guess, for a reflection that was too faint to follow */
    FOUND_UNTRACED,            /* and for such a way out */
    FOUND_LIGHTS,              /* the cone's light is the sum of those above. The rest are shares of the cone. */
    FOUND_OPEN = FOUND_LIGHTS, /* that left by the first wall and met no candy */
    FOUND_LATER_OPEN,
    FOUND_CAUGHT, /* that left and met some */
    FOUND_COUNT,
} Found;

enum { RUN_ENDS = 2 };

typedef struct {
    Vec3 direction;
    float run;
    Vec3 wall;   /* the normal at the run's end */
    float share; /* that leaves there */
    Vec3 way_out;
    float out_spread;
    Vec3 absorption;
    float spread;
    Vec3 strayed; /* the absorption that scattered light meets */
    float column; /* in the band table, at the run's end */
    Vec3 origin;
    float entry;      /* the same, at its start */
    Vec3 rest_origin; /* the run's ends, in its body's rest space */
    float unused;
    Vec3 rest_end;
    float body;
    Vec4 found[FOUND_COUNT];
} Trail;
