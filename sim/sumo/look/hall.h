/* The hall round the ring: tiers of spectators, and the canopy with its lamps and tassels. */
#pragma once

#include "lathe.h"
#include "sumo/look/palette.h"

#define HALL_RADIUS 13.0f /* here it has faded into the haze, so it has no edge */

typedef struct {
    Prop tiers, lanterns, groups[CROWD_GROUPS]; /* of one wedge of the stands */
} Crowd;

typedef struct {
    Prop roof, curtain, lamp;
} Canopy;

/* Check the arena after each of these. */
void crowd_make(Crowd *crowd, Arena *arena);
void canopy_make(Canopy *canopy, Arena *arena);

/* Sets how far each vertex has faded, and seals the mesh. */
void fade_into_haze(Mesh *mesh);

/* The curtain's crests and braid. */
void canopy_paint(Pigment *curtain);

void crowd_write(const Crowd *crowd, const Staging *staging, Frame *frame);
void canopy_write(const Canopy *canopy, const Model *tassel, const Staging *staging, Frame *frame);
