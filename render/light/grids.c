#include "light/grids.h"

static const Weave QUARTERS = {2, {{0, 1}, {2, 3}}};
static const Weave SIXTEENTHS = {4, {{0, 10, 2, 8}, {15, 5, 13, 7}, {3, 9, 1, 11}, {12, 6, 14, 4}}};

/* A near grid has a whole number of points to a texel, or of texels to a point: any other would show as a beat. */
const Grids MAIN_GRIDS[GRIDS_COUNT] = {
    [GRIDS_FIELDS] = {{256, &QUARTERS, 0.65f, 0.6f}, 0.1f, {192, &QUARTERS, 0.7f, 0.5f}},
    [GRIDS_CROWD] = {.far = {320, &QUARTERS, 0.75f, 0.6f}},
    [GRIDS_TREES] = {{512, &QUARTERS, 0.7f, 0.6f}, 0.11f, {384, &SIXTEENTHS, 0.5f, 0.4f}},
    [GRIDS_LAVISH] = {{1024, &SIXTEENTHS, 0.55f, 0.4f}, 0.11f, {768, &SIXTEENTHS, 0.5f, 0.4f}},
};

const Grids OTHER_GRIDS[GRIDS_COUNT] = {
    [GRIDS_FIELDS] = {.far = {80, &QUARTERS, 0.7f, 0.5f}},
    [GRIDS_CROWD] = {.far = {96, &QUARTERS, 0.7f, 0.5f}},
    [GRIDS_TREES] = {{192, &SIXTEENTHS, 0.5f, 0.4f}, 0.3f, {96, &SIXTEENTHS, 0.5f, 0.4f}},
    [GRIDS_LAVISH] = {.far = {384, &SIXTEENTHS, 0.5f, 0.4f}},
};
