/* A patch's share of a lamp's light, once it is inside unlocked candy. */
#pragma once

#include "light/source.h"

typedef struct {
    Vec3 origin;
    float width; /* its standard deviation there */
    Vec3 direction;
    float body;   /* a whole number */
    Vec3 power;   /* as the floor's maps take it */
    float height; /* of the origin, at rest */
} Pencil;

/* Takes at most FLOOR_BATCH to their far walls, by the floor's tracer or else by their bodies' fields, and adds their
 * light to the source's map. */
void LANES_NAME(pencils_follow)(Floor *floor, const Source *source, const Pencil *pencils, int count);
