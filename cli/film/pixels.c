#include "film/pixels.h"

#include <stdbool.h>
#include <stddef.h>

#include "maths.h"

enum { SHIFT = 16, BLACK = 16, NEUTRAL = 128 };

/* Times 2^SHIFT, with BT.709's Kr = 0.2126 and Kb = 0.0722, for 219 steps of luma and 224 of chroma. The chroma rows
 * sum to zero, so grey stays grey. */
static const int LUMA[3] = {11966, 40254, 4064};
static const int BLUE[3] = {-6596, -22188, 28784};
static const int RED[3] = {28784, -26145, -2639};

static uint8_t *row_of(const AVFrame *frame, int plane, int y) {
    return frame->data[plane] + (ptrdiff_t)y * frame->linesize[plane];
}

/* Plain rounding would draw bands on a gradient, most of all in chroma, where a step is two levels of RGB. The noise is
 * white, which an encoder keeps better than a fine pattern, and the same in every frame, so it is paid for once. */
static uint32_t noise_at(int x, int y) {
    uint32_t bits = (uint32_t)(y << 16 | x) * 0x9e3779b1U;
    return (bits ^ bits >> 15) * 0x85ebca6bU;
}

static int weigh(const int weights[3], int r, int g, int b) { return weights[0] * r + weights[1] * g + weights[2] * b; }

/* `fraction` is below 2^SHIFT. */
static uint8_t round_by(int value, int offset, uint32_t fraction) {
    return (uint8_t)((value + (offset << SHIFT) + (int)fraction) >> SHIFT);
}

static void convert_luma(const uint8_t *restrict in, uint8_t *restrict luma, int width, int y) {
    for (int x = 0; x < width; x++, in += 4)
        luma[x] = round_by(weigh(LUMA, in[0], in[1], in[2]), BLACK, noise_at(x, y) >> SHIFT);
}

static void convert_chroma(const uint8_t *upper, const uint8_t *lower, uint8_t *restrict blue, uint8_t *restrict red,
                           int width, int y) {
    for (int x = 0; x < width; x += 2) {
        int left = 4 * x, right = 4 * min_i(x + 1, width - 1);
        int r = upper[left] + upper[right] + lower[left] + lower[right];
        int g = upper[left + 1] + upper[right + 1] + lower[left + 1] + lower[right + 1];
        int b = upper[left + 2] + upper[right + 2] + lower[left + 2] + lower[right + 2];
        *blue++ = round_by(weigh(BLUE, r, g, b) / 4, NEUTRAL, noise_at(x, y) >> SHIFT);
        *red++ = round_by(weigh(RED, r, g, b) / 4, NEUTRAL, noise_at(x + 1, y) >> SHIFT);
    }
}

static void convert_yuv(const uint8_t *row, AVFrame *frame, int y) {
    int width = frame->width;
    convert_luma(row, row_of(frame, 0, y), width, y);
    if (y % 2 == 0)
        convert_chroma(row, y + 1 < frame->height ? row + 4 * width : row, row_of(frame, 1, y / 2),
                       row_of(frame, 2, y / 2), width, y);
    if (frame->format != AV_PIX_FMT_YUVA420P) return;
    uint8_t *alpha = row_of(frame, 3, y);
    for (int x = 0; x < width; x++) alpha[x] = row[4 * x + 3];
}

static void convert_packed(const uint8_t *in, uint32_t *out, int width) {
    for (int x = 0; x < width; x++, in += 4)
        out[x] = (uint32_t)in[3] << 24 | (uint32_t)(in[0] << 16 | in[1] << 8 | in[2]);
}

void pixels_convert(const uint8_t *rgba, AVFrame *frame) {
    bool packed = frame->format == AV_PIX_FMT_RGB32 || frame->format == AV_PIX_FMT_0RGB32;
    for (int y = 0; y < frame->height; y++, rgba += 4 * frame->width) {
        if (packed)
            convert_packed(rgba, (uint32_t *)row_of(frame, 0, y), frame->width);
        else
            convert_yuv(rgba, frame, y);
    }
}
