/* From the canvas to the image: lens blur, vignette, tone map, background and dither. */
#pragma once

#include "post/canvas.h"
#include "render.h"
#include "shading.h"

enum { BLUR_TAPS = 5, BLUR_MAX_STRIDE = 8, BLUR_MARGIN = BLUR_TAPS * BLUR_MAX_STRIDE };

typedef struct {
    const RenderDef *def;
    const Canvas *canvas;
    const Shading *shading;
    View view;
    bool blur; /* the canvas was taken through a pinhole, and has its nearness */
    Image out;
} Develop;

/* One thread's scratch: a row of the picture, with its blur radii. */
typedef struct {
    float row[4][RENDER_MAX_SIDE + 2 * BLUR_MARGIN];
} DevelopWork;

LANES_DECLARE(void, develop_row, (const Develop *develop, DevelopWork *work, int y));
