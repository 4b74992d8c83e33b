/* A tetrahedral soft body, as other bodies meet it. */
#pragma once

#include <stdint.h>

#include "vec.h"

typedef struct Jelly Jelly;

/* A point of the material. It follows the jelly, and is valid until the jelly is rebuilt. Hash none of it. */
typedef struct {
    Jelly *jelly;
    int32_t node[4];
    float weight[4];
} JellyAnchor;

/* Where a sphere meets, or nearly meets, a jelly's surface. */
typedef struct {
    JellyAnchor anchor;
    Vec3 normal;      /* unit, out of the jelly */
    float separation; /* negative when they overlap */
} JellyTouch;

Vec3 jelly_position_at(const JellyAnchor *anchor);
Vec3 jelly_velocity_at(const JellyAnchor *anchor);
/* The change of that velocity for a unit impulse, in any direction. */
float jelly_inverse_mass_at(const JellyAnchor *anchor);

/* An impulse: the velocity changes at once, and the jelly wakes. */
void jelly_push(const JellyAnchor *anchor, Vec3 impulse);
/* A force that stays until the loads are cleared, and wakes nothing: the weight of a sleeping body. */
void jelly_load(const JellyAnchor *anchor, Vec3 force);
