/* The light within a crowd. All the candy is taken for a cloud on a grid, and light is swept through it. So each part
 * of a bear has its own shade, and its neighbours' colours. Only the crowd's mixer reads it, and any
 * change here needs scripts/train-mixer. */
#pragma once

#include "isa.h"
#include "ray/media.h"

/* In nodes. The grid stands on the floor, about the origin. */
enum { CLOUD_SIDE = 40, CLOUD_HEIGHT = 28 };
enum { CLOUD_LAYER = CLOUD_SIDE * CLOUD_SIDE, CLOUD_NODES = CLOUD_LAYER * CLOUD_HEIGHT };
#define CLOUD_SPACING 0.078f /* so that it spans the bag's table */

/* What arrives at a node. */
typedef struct {
    float each_lamp[LAMP_COUNT]; /* the share of its light that has met no candy */
    Vec4 filtered;               /* the mean radiance of what goes straight on through candy */
    Vec4 room;                   /* that of all other light; w: the share of the surroundings that is open */
} CloudLight;

typedef struct {
    CloudLight light[CLOUD_NODES];
    Vec4 pass[CLOUD_NODES]; /* the share of each colour that goes on past a node; w: that which meets nothing there */
    Vec4 glow[CLOUD_NODES]; /* the lamps' light that it scatters */
} Cloud;

/* The floor's maps must be complete. */
LANES_DECLARE(void, cloud_update, (Cloud * cloud, const Scene *scene, const Shading *shading, const BodyMedium *media));
