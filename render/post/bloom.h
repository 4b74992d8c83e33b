/* The light above white, gathered into a coarse grid and spread there. */
#pragma once

#include "isa.h"
#include "post/canvas.h"

enum { BLOOM_SIDE = 160 }; /* the most cells along the picture's longer side */

typedef struct {
    int cell; /* pixels */
    int columns, rows;
} BloomGrid;

static inline BloomGrid bloom_grid(int width, int height) {
    int cell = (max_i(width, height) + BLOOM_SIDE - 1) / BLOOM_SIDE;
    return (BloomGrid){cell, (width + cell - 1) / cell, (height + cell - 1) / cell};
}

typedef struct {
    BloomGrid grid;
    Vec4 across[BLOOM_SIDE][BLOOM_SIDE]; /* spread along the rows alone */
    Vec4 spread[BLOOM_SIDE][BLOOM_SIDE];
} Bloom;

/* For every row of the grid in turn; `scratch` is three planes as long as the canvas's. */
LANES_DECLARE(void, bloom_gather, (Bloom * bloom, const Canvas *canvas, float *const *scratch, int row));
LANES_DECLARE(void, bloom_spread, (Bloom * bloom, const Canvas *canvas, int row));

/* Adds `strength` of it to a row of the picture. */
LANES_DECLARE(void, bloom_add, (const Bloom *bloom, float strength, float *const *row, int width, int y));
