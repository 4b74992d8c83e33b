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

/* Patches along the longest side of a mesh. */
typedef struct {
    int rigid, soft;
    int small; /* of a rigid one that only small candy uses */
    int close; /* of a rigid one, for a second set that only small candy has; 0 for no such set */
} SurfelCells;

typedef struct {
    Surfel *all, *model; /* in the world; scratch for one model */
    int32_t *cells;
    int count, close_count; /* the close set follows the others */
    SurfelCells along;
    bool sparse; /* fewer of them and no close set, for a hasty picture */
    float spacing[MAX_INSTANCES], close_spacing[MAX_INSTANCES]; /* between a body's patches, in the world */
} Surfels;

void surfels_reserve(Surfels *surfels, Arena *arena, SurfelCells along);

/* From every candy body that casts a shadow. Those of a radius under `large` are small. */
void surfels_collect(Surfels *surfels, const Scene *scene, float large);
