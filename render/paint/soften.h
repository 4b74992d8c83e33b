/* How much a pixel's view through the candy takes from a neighbour's. */
#pragma once

#include "lanes_maths.h"
#include "paint/paint.h"

/* Pixels whose guides differ by more than this share nothing. */
static const float GUIDE_REACH = 0.2f;

static const float LAST_TAP = 0.8f; /* as a share of the reach; those beyond would weigh little */

/* Every pixel is a tap: to skip some would leave the steps between blocks that share a cone. */
typedef struct {
    float weights[MOST_SOFTENING];
    int taps; /* on each side */
} Kernel;

static inline Kernel kernel_of(float reach) {
    Kernel kernel = {.taps = (int)(LAST_TAP * reach)};
    for (int tap = 0; tap <= kernel.taps; tap++) kernel.weights[tap] = square_f(1 - square_f((float)tap / reach));
    return kernel;
}

/* `apart` is the difference of the two guides. The caller divides by the sum over the taps. */
LANES_INLINE Vf kernel_weight(const Kernel *kernel, int tap, V3 apart) {
    Vf likeness = vf_max(GUIDE_REACH * GUIDE_REACH - v3_dot(apart, apart), vf(0));
    return likeness * likeness * kernel->weights[tap < 0 ? -tap : tap];
}
