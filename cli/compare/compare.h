/* How far two pictures are apart. Colour under zero alpha is invisible, and is not compared. */
#pragma once

#include "files/picture.h"

typedef struct {
    int64_t max_pixels; /* how many may differ */
    bool flip;          /* whether to measure it */
    double threshold;   /* the mean FLIP error that passes */
    Picture mask;       /* only its white pixels count; it has no `rgba` where all do */
} Tolerance;

#define TOLERANCE_EXACT ((Tolerance){.threshold = 1})

typedef struct {
    bool equal;              /* within the tolerance */
    Size size_a, size_b;     /* if they differ, so does every pixel that only one picture has */
    int64_t pixels, counted; /* how many differ, of how many */
    double max;              /* the largest step of any channel, in 8-bit levels */
    double psnr;             /* dB over red, green and blue, and alpha where either has any; infinite if none differs */
    double flip, flip_median, flip_max; /* the median is weighted by the error */
} Difference;

/* As large as both pictures together. The holder frees `rgba`. */
typedef struct {
    Size size;
    uint8_t *rgba;
} HeatMap;

/* A mask must be of the size of `a`. `heat` may be NULL. */
Difference compare_pictures(const Picture *a, const Picture *b, const Tolerance *tolerance, HeatMap *heat);

bool mask_selects_any(const Picture *mask);
