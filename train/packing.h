/* The lessons' rows would not fit in memory as floats. Each keeps the upper half of its bits, which is within 0.4% and
 * so far finer than the studies' noise. Two rows share a row of words. */
#pragma once

#include <string.h>

#include "lanes.h"

/* `count` is even. Returns the end of the words. */
LANES_INLINE uint32_t *pack_rows(uint32_t *words, const void *rows, int count) {
    const uint32_t half_step = 1U << 15;
    for (int i = 0; i < count; i += 2, words += LANES) {
        Vu pair[2];
        memcpy(pair, (const Vf *)rows + i, sizeof pair);
        const Vu both = (pair[0] + half_step) >> 16 | (pair[1] + half_step) >> 16 << 16;
        memcpy(words, &both, sizeof both);
    }
    return words;
}

LANES_INLINE const uint32_t *unpack_rows(void *rows, const uint32_t *words, int count) {
    for (int i = 0; i < count; i += 2, words += LANES) {
        Vu both;
        memcpy(&both, words, sizeof both);
        const Vu pair[2] = {both << 16, both >> 16 << 16};
        memcpy((Vf *)rows + i, pair, sizeof pair);
    }
    return words;
}
