/* All the candy as a few hundred ellipsoids, which draft and GL meet in place of a tree of triangles. */
#pragma once

#include "scene.h"
#include "shading.h"

/* Fills in the shading's `lumps`, from its finishes and bands. Scenery has none, nor has candy that finds the table
 * full. */
void lumps_update(Shading *shading, const Scene *scene);
