/* The ring: a mound of clay with its straw bales and starting lines, and the floor that it stands on. */
#pragma once

#include "sumo/look/garland.h"

typedef struct {
    Prop mound, bale, floor;
    Garland garland;
    float radius; /* that they are shaped for */
} Dohyo;

void dohyo_make(Dohyo *dohyo, Arena *arena); /* check the arena afterwards */

/* The sweeping and the starting lines, and the cords round a bale. */
void dohyo_paint(float radius, Pigment *clay, Pigment *straw);

void dohyo_write(Dohyo *dohyo, float radius, Frame *frame);
