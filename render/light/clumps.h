/* The table of lumps, sorted so that a cone need look at few of them. */
#pragma once

#include "ray/media.h"

/* Fills in the shading's `lumps` and `lump_rows`, and the `first_clump` of each medium that gets rows of its own.
 * `media` may be NULL, and then none does. */
void clumps_update(Shading *shading, const Scene *scene, BodyMedium *media);

/* Leaves a table with no lump in it. */
void clumps_clear(Shading *shading);
