/* A film, a sound or a picture read back whole with FFmpeg's decoders. */
#pragma once

#include <libavformat/avformat.h>

enum { CLIP_MAX_FRAMES = 256, CLIP_MAX_SAMPLES = 48000 * 8 };

typedef struct {
    AVFormatContext *file;
    const AVStream *video, *sound; /* NULL where there is none */
    AVFrame *frames[CLIP_MAX_FRAMES];
    int frame_count;
    double end; /* of the last frame, in seconds */

    float left[CLIP_MAX_SAMPLES]; /* one channel, each sample at the place that its time stamp gives it */
    int sample_count;
} Clip;

Clip *clip_read(const char *path);
void clip_free(Clip *clip);

/* Red, green, blue and alpha from 0 to 255, or as they are for floats. YUV is taken as BT.709 in the limited range. */
void clip_pixel(const AVFrame *frame, int x, int y, double rgba[4]);

/* The mean absolute difference of each block of `side` pixels' mean colour from a PNG's, and the worst block's. */
typedef struct {
    double mean, worst;
} Gap;

Gap clip_gap(const AVFrame *frame, const char *png, int side);
