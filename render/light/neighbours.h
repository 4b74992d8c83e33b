/* The light that reaches each piece of candy, between its neighbours and within the lamps' beams. Rays find the
 * neighbours that stand in a narrow cone's way; this is for the light that comes from all round. */
#pragma once

#include "isa.h"
#include "ray/media.h"

/* Fills in the lighting's `huddle` and that part of `media`. Their other parts must be complete, as must the floor's
 * maps. Only mixers read `crowd`, and only standard's read `filtered`, so those are found if they are asked for. */
LANES_DECLARE(void, neighbours_light,
              (const Scene *scene, Shading *shading, bool find_crowd, bool find_filtered, BodyMedium *media));
