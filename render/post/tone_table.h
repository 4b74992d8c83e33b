/* The tone curve as a table, for a hasty picture. A float's leading bits count its stops and the steps within one, so
 * they are the index. A step is under a third of an 8-bit level. */
#pragma once

#include "post/develop.h"
#include "shade/tone.h"

enum { TONE_TABLE_FIRST = (127 + TONE_TABLE_LOWEST_STOP) << TONE_TABLE_BITS, TONE_TABLE_SHIFT = 23 - TONE_TABLE_BITS };

/* The light in the middle of these entries. */
LANES_INLINE Vf tone_table_light(Vi entries) {
    return (Vf)((entries + TONE_TABLE_FIRST) << TONE_TABLE_SHIFT | 1 << (TONE_TABLE_SHIFT - 1));
}

LANES_INLINE Vf tone_table_curve(const float *table, Vf light) {
    Vf held = vf_min(vf_max(light, tone_table_light(vi(0))), tone_table_light(vi(TONE_TABLE_SIZE - 1)));
    Vi entries = ((Vi)held >> TONE_TABLE_SHIFT) - TONE_TABLE_FIRST;
    Vf curved = {0};
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane++) curved[lane] = table[entries[lane]];
    return curved;
}
