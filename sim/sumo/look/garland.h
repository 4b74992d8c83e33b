/* The rope that is hung round the ring's side, with its folded papers. It lies half sunk in the clay, so a wrestler
 * rolls over it. */
#pragma once

#include "lathe.h"

typedef struct {
    Prop rope, paper; /* of one swag */
} Garland;

void garland_make(Garland *garland, Arena *arena); /* check the arena afterwards */
void garland_write(const Garland *garland, float ring_radius, Frame *frame);
