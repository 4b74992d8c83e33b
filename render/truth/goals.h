/* What photons are aimed at: an ellipsoid round each body of candy. One that misses is wasted, so they fit closely. */
#pragma once

#include "ray/tracer.h"

/* The image of the unit ball. */
typedef struct {
    Vec4 centre; /* in w, the typical area of its outline; 0 for a body that takes no photons */
    Vec4 axes[3];
} Goal;

typedef struct {
    Goal of_body[MAX_INSTANCES];
    float areas[MAX_INSTANCES]; /* the running sum of those */
    int count;
} Goals;

/* Fits them to the traced meshes, and returns the sum of their areas. */
float goals_fit(Goals *goals, const Tracer *tracer);

/* The first body whose running sum is above this share of the whole. */
static inline int goals_pick(const Goals *goals, float share) {
    const float pick = share * goals->areas[goals->count - 1];
    int low = 0;
    for (int span = goals->count; span > 1; span -= span / 2)
        low += pick >= goals->areas[low + span / 2 - 1] ? span / 2 : 0;
    return low;
}
