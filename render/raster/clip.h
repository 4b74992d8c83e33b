/* Triangles that cross the near plane or leave the guard band. */
#pragma once

#include "raster/raster.h"

enum { CLIP_PLANES = 5, MAX_CLIPPED = 3 + CLIP_PLANES };

/* The corners of what is left, in the form of Draw's points. Returns their number. */
int clip_triangle(const Draw *draw, int triangle, Vec4 *points);
