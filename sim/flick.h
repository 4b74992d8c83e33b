/* How fast a hand is moving when it lets go. Pointers report in jumps, so this looks back over several steps. */
#pragma once

#include <stdint.h>

#include "vec.h"

enum { FLICK_STEPS = 10 }; /* a whole number of frames at 60, 120 and 24 a second */

/* It has no padding, so it can be hashed. */
typedef struct {
    Vec3 trail[FLICK_STEPS]; /* the newest first */
} Flick;

Flick flick_from(Vec3 point);
void flick_step(Flick *flick, Vec3 point); /* once a step */
Vec3 flick_velocity(const Flick *flick, Vec3 point);
