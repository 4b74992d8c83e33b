/* All the candy as a few hundred ellipsoids, which draft and GL meet in place of a tree of triangles. */
#pragma once

#include "scene.h"
#include "shading.h"

enum { LUMP_COUNT = CLUMP_COUNT * CLUMP_LUMPS };

/* As in shade/uniforms.h. */
typedef struct {
    Vec4 ball, first_row, last_rows, colour;
} Lump;
_Static_assert(sizeof(Lump) == LUMP_TEXELS * sizeof(Vec4), "it is copied into the table");

typedef struct {
    Lump all[LUMP_COUNT];
    bool whole[LUMP_COUNT]; /* it is all of its body */
    int count;
} Lumps;

/* From the shading's finishes and bands. Scenery has none, nor has candy that finds no room left. */
void lumps_measure(Lumps *lumps, const Shading *shading, const Scene *scene);
