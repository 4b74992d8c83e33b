/* The big bear alone on the tray, shared by the tests of a program. */
#pragma once

#include "bear/big.h"

/* The worst that has been seen since alone_begin. */
typedef struct {
    float least_det, least_volume, most_volume, lowest, shortest;
} Extremes;

typedef struct {
    BigBear *big;
    Affine tray;
    Extremes seen;
    Frame frame;
} Alone;

/* Reset, and at rest with these settings. */
Alone *alone_begin(float firmness, float wobble);
/* A bear made anew, on this instruction set. */
Alone *alone_begin_on(Isa isa);
int alone_end(void **state); /* a group's teardown */

void alone_run(Alone *alone, int steps);
/* Seconds until it sleeps; it gives up at 8. */
float alone_settle(Alone *alone);
const Frame *alone_frame(Alone *alone, Detail finest);

/* What is seen from straight in front at this point, which must not be empty. */
BigHit alone_pick(const Alone *alone, float x, float y);
/* How far a point of the rest shape is from where it stands at the first size. */
Vec3 alone_shift(const Alone *alone, Vec3 rest);
