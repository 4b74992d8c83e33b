/* A shape modelled from rounded parts and shallow relief. It is mirrored in x: only x >= 0 is described. */
#pragma once

#include <stdbool.h>

#include "shape.h"

typedef enum { PART_ELLIPSOID, PART_CAPSULE } PartKind;

typedef struct {
    PartKind kind;
    Vec3 centre; /* a capsule's first end */
    Vec3 radii;  /* a capsule's are x at `centre` and y at `end` */
    Vec3 end;
    float blend; /* width of the smooth join with all the parts before it; above 0 */
    bool cuts;
} Part;

typedef enum {
    RELIEF_OVAL, /* of radii `size_x` and `size_y` */
    RELIEF_ARC,  /* a Gaussian line on the circle of radius `size_x`, where that is below `size_y` */
    RELIEF_LINE, /* a Gaussian line from (x, y) up by `size_y` */
    RELIEF_SEAM, /* a Gaussian line all round, on the plane z = 0 */
} ReliefKind;

/* Projected from +z. It moves the surface along its normal. */
typedef struct {
    ReliefKind kind;
    float x, y, size_x, size_y;
    float height;
    float z_above; /* it is only in front of this depth */
    float width;   /* of a Gaussian */
} Relief;

typedef struct {
    Shape shape;
    const Part *parts;
    const Relief *reliefs;
    int part_count, relief_count;
    float floor_blend; /* last of all it is cut flat at y = 0, with this blend; 0 leaves it uncut */
} Sculpt;

/* A Sculpt's `sample`. */
LANES_DECLARE(void, sculpt_sample, (const Shape *shape, ShapeBatch *batch));
