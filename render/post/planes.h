/* Colours in three planes. */
#pragma once

#include "lanes_maths.h"

LANES_INLINE V3 load_colour(float *const *planes, size_t at) {
    return v3(vf_load(planes[0] + at), vf_load(planes[1] + at), vf_load(planes[2] + at));
}

LANES_INLINE void store_colour(float *const *planes, size_t at, V3 colour) {
    vf_store(planes[0] + at, colour.x);
    vf_store(planes[1] + at, colour.y);
    vf_store(planes[2] + at, colour.z);
}
