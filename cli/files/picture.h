/* Pictures in memory: RGBA with straight alpha, rows from the top, values as stored with no gamma applied. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PICTURE_MAX_SIDE = 16384, PICTURE_WHITE = 65535, PICTURE_LEVEL = 257 /* one 8-bit step */ };

typedef struct {
    int width, height;
} Size;

/* As read from a file. Every depth is widened to 16 bits, so that none is lost. The holder frees `rgba`. */
typedef struct {
    Size size;
    uint16_t *rgba;
} Picture;

bool picture_has_alpha(const Picture *picture); /* whether any pixel is not opaque */
/* To and from 8 bits a channel. Both results are the caller's to free. */
uint8_t *picture_narrow(const Picture *picture);
Picture picture_widen(const uint8_t *rgba, Size size);

static inline size_t size_area(Size size) { return (size_t)size.width * (size_t)size.height; }
static inline bool size_equal(Size a, Size b) { return a.width == b.width && a.height == b.height; }
