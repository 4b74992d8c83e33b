/* From the canvas to the image: lens blur, the overlay, vignette, tone map, background and dither. */
#pragma once

#include "overlay/rows.h"
#include "post/bloom.h"
#include "render.h"
#include "shading.h"

enum { BLUR_TAPS = 5, BLUR_MAX_STRIDE = 8, BLUR_MARGIN = BLUR_TAPS * BLUR_MAX_STRIDE };

enum { TONE_TABLE_LOWEST_STOP = -13, TONE_TABLE_BITS = 8, TONE_TABLE_SIZE = 18 << TONE_TABLE_BITS };

typedef struct {
    const RenderDef *def;
    const Canvas *canvas;
    const Shading *shading;
    View view;
    bool blur; /* the canvas was taken through a pinhole, and has its nearness */
    Layout *layout;
    Bloom *bloom;
    const Overlay *overlay; /* NULL for none */
    Image out;
    float tones[TONE_TABLE_SIZE]; /* see tone_table.h; zeros until a hasty picture needs it */
} Develop;

/* One thread's scratch. */
typedef struct {
    float row[4][RENDER_MAX_SIDE + 2 * BLUR_MARGIN]; /* of the picture, with its nearness */
    float layers[3][RENDER_MAX_SIDE];                /* its light, before the tone map */
    Shortlist shortlist;
} DevelopWork;

LANES_DECLARE(void, develop_tabulate, (Develop * develop));
LANES_DECLARE(void, develop_rows, (const Develop *develop, DevelopWork *work, int top, int bottom));

/* `work` is the first thread's scratch, and each thread's lies `work_stride` bytes after the last's. */
void develop_frame(Develop *develop, const Frame *frame, Image out, DevelopWork *work, size_t work_stride);
