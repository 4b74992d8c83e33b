/* Ground for figures: a round, flat-topped mound about the y axis with its top at y = 0, a ridge in a circle on that
 * top, and a floor all round, out to a wall. */
#pragma once

#include "vec.h"

typedef struct {
    float top_radius, foot_radius, height;
    float ridge_circle;               /* the radius of its centre line */
    float ridge_radius, ridge_height; /* of its round section; of its crest above the top */
    float wall_radius;
} Mound;

/* A ball can meet each part at one point only. */
typedef enum { MOUND_BODY, MOUND_RIDGE, MOUND_FLOOR, MOUND_WALL, MOUND_PARTS } MoundPart;

typedef struct {
    Vec3 normal;
    float distance; /* negative inside */
} MoundGap;

void mound_gaps(const Mound *mound, Vec3 point, MoundGap gaps[MOUND_PARTS]);
/* Of the surface over or under a point, the ridge left out. */
float mound_height(const Mound *mound, Vec3 point);
