/* The toy's materials and lights. */
#pragma once

#include "sumo/look/look.h"

enum {
    SUMO_JELLY, /* one for each wrestler, and so for the belts */
    SUMO_BELT = SUMO_JELLY + WRESTLERS,
    SUMO_CORD = SUMO_BELT + WRESTLERS,
    SUMO_CLAY,
    SUMO_STRAW,
    SUMO_FLOOR,
    SUMO_CURTAIN,
    SUMO_SILK,
    SUMO_TIMBER,
    SUMO_PAPER,
    SUMO_CROWD, /* one for each of its groups */
    CROWD_GROUPS = 3,
    SUMO_MATERIALS = SUMO_CROWD + CROWD_GROUPS,
};

/* Of the jelly, per world unit: what lamp light loses on its way through to a shadow, and what its core absorbs. */
extern const Vec3 JELLY_SHADOWS[WRESTLERS], JELLY_CORES[WRESTLERS];

void palette_write(const LookState *state, const Staging *staging, Frame *frame);
