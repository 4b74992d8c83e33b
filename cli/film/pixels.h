/* From RGBA to the layouts that the video encoders take, in integers, so that every machine agrees. */
#pragma once

#include <libavutil/frame.h>

#include "isa.h"

/* Fills a frame from codec_new_picture: AV_PIX_FMT_YUV420P, YUVA420P, RGB32 or 0RGB32. YUV is BT.709 in the limited
 * range, with each chroma sample at the centre of its four pixels. */
LANES_DECLARE(void, pixels_convert, (const uint8_t *rgba, AVFrame *frame));
