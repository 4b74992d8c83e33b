/* The candy's surface as small oriented patches: the senders of the floor's shadows and caustics. A patch is a fixed
 * set of triangles, so it moves with the candy and nothing crawls. */
#pragma once

#include "scene.h"

enum { MAX_SURFELS = 1 << 17 };

#define BELOW_FLOOR 0.05f /* candy lower than this has fallen off */

typedef struct {
    Vec3 position;
    float height; /* at rest */
    Vec3 area;    /* along the normal */
    float body;   /* a whole number */
} Surfel;

typedef struct {
    Surfel *all, *model; /* in the world; scratch for one model */
    int32_t *cells;
    int count;
    int rigid_cells, soft_cells;  /* patches along the longest side of a rigid and of a deforming mesh */
    bool sparse;                  /* fewer of them, for a hasty picture */
    float spacing[MAX_INSTANCES]; /* between a body's patches, in the world */
} Surfels;

void surfels_reserve(Surfels *surfels, Arena *arena, int rigid_cells, int soft_cells);

/* From every candy body that casts a shadow. */
void surfels_collect(Surfels *surfels, const Scene *scene);
