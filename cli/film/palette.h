/* Reduces a film to 255 colours at a time. The palette and the dither hold still until the picture outgrows them, so
 * what does not move does not flicker, and costs a GIF nothing. */
#pragma once

#include <libavutil/frame.h>

typedef struct Quantiser Quantiser;

Quantiser *quantiser_create(void); /* the caller frees it */

/* From AV_PIX_FMT_0RGB32 to a new frame of AV_PIX_FMT_PAL8. */
AVFrame *quantiser_reduce(Quantiser *quantiser, const AVFrame *frame);
