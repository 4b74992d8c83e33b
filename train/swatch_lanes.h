/* A swatch's pixels, in lanes. */
#pragma once

#include "lanes_maths.h"
#include "lessons.h"

LANES_INLINE V3 swatch_load(const Swatch *swatch, int pixel) {
    return v3(vf_load(swatch->planes[0] + pixel), vf_load(swatch->planes[1] + pixel),
              vf_load(swatch->planes[2] + pixel));
}

LANES_INLINE void swatch_store(Swatch *swatch, int pixel, V3 value) {
    vf_store(swatch->planes[0] + pixel, value.x), vf_store(swatch->planes[1] + pixel, value.y);
    vf_store(swatch->planes[2] + pixel, value.z);
}
