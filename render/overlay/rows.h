/* Paints a layout over one row of the picture, which is held as three planes. */
#pragma once

#include "isa.h"
#include "overlay/layout.h"
#include "post/canvas.h"

/* Those of a layout that reach a band of rows. */
typedef struct {
    uint16_t blots[MAX_SPRITES], prints[MAX_PRINTS];
    int blot_count, print_count;
} Shortlist;

LANES_DECLARE(void, overlay_shortlist, (const Layout *layout, int top, int bottom, Shortlist *list));

/* Smears and sprites, over linear light. The canvas must have its nearness. */
LANES_DECLARE(void, overlay_light_row,
              (const Layout *layout, const Shortlist *list, const Canvas *canvas, float *const *row, int y));

/* Stamps, over sRGB values. */
LANES_DECLARE(void, overlay_stamp_row, (const Layout *layout, const Shortlist *list, float *const *row, int y));
