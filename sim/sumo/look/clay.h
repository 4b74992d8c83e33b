/* The footprints and scuffs on the ring. Plain data, and too large to copy at each step: each spot knows when it was
 * marked, so a replay shows the clay as it then was. All zeros is swept clay. */
#pragma once

#include "frame.h"
#include "sumo/look/state.h"

typedef struct {
    uint8_t depths[IMPRINT_SIZE][IMPRINT_SIZE];
    float since[IMPRINT_SIZE][IMPRINT_SIZE]; /* as a LookState's seconds */
} Clay;

/* Call it after look_step. */
void clay_tread(Clay *clay, const LookState *state, const FightView *view);

void clay_write(const Clay *clay, const LookState *state, Imprint *imprint);
