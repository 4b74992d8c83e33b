/* Small PNG files of known pixels, written by libpng in each of the ways that other programs save them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SWATCH_MAX_SIDE = 32 };

/* Stripes of four colours, or one flat colour, with the first `marked` pixels in `mark`. Colours are 0xrrggbbaa. */
typedef struct {
    int width, height; /* 16 where 0 */
    uint32_t flat;     /* 0 for the stripes */
    int marked;
    uint32_t mark;
    bool deep, palette, interlaced, alpha; /* how it is stored; a palette holds only the stripes */
} Swatch;

void swatch_write(const char *path, Swatch swatch);
