/* Reduces a film to 255 colours at a time. The palette and the dither hold still until the picture outgrows them, so
 * what does not move does not flicker, and costs a GIF nothing. */
#pragma once

#include <libavutil/frame.h>
#include <stdbool.h>

typedef struct Quantiser Quantiser;

Quantiser *quantiser_create(void); /* the caller frees it */

/* Makes a new palette if this frame of AV_PIX_FMT_0RGB32 needs one, and says whether it did. */
bool quantiser_adapt(Quantiser *q, const AVFrame *frame);

/* The same frame in a new one of AV_PIX_FMT_PAL8. */
AVFrame *quantiser_reduce(Quantiser *q, const AVFrame *frame);
