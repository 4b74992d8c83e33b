/* The network of network.h in fixed point, where one instruction weighs two inputs. Whole numbers are exact, so every
 * target agrees. */
#pragma once

#include "network.h"
#include "ray/mixer.h"

/* Of the pairs of inputs, only the `count` that are listed are read. Returns the next layer's table. */
LANES_INLINE const uint32_t *fixed_layer(const uint32_t *table, const Vu *in, int pairs, const int *listed, int count,
                                         Vi *out, int outputs) {
    for (int first = 0; first < outputs; first += NETWORK_BLOCK) {
        Vu sums[NETWORK_BLOCK];
#pragma GCC unroll 8
        for (int k = 0; k < NETWORK_BLOCK; k++)
            sums[k] = pairs_dot((Vu)vi(1 << FIXED_UNIT_BITS), table[pairs * NETWORK_BLOCK + k]);
        for (int n = 0; n < count; n++) {
            const int i = listed ? listed[n] : n;
            const uint32_t *row = table + (ptrdiff_t)i * NETWORK_BLOCK;
#pragma GCC unroll 8
            for (int k = 0; k < NETWORK_BLOCK; k++) sums[k] += pairs_dot(in[i], row[k]);
        }
#pragma GCC unroll 8
        for (int k = 0; k < NETWORK_BLOCK; k++) out[first + k] = (Vi)sums[k];
        table += (ptrdiff_t)(pairs + 1) * NETWORK_BLOCK;
    }
    return table;
}

LANES_INLINE Vu fixed_clue(Vf clue) {
    return (Vu)vi_from(vf_clamp(clue * (float)(1 << FIXED_UNIT_BITS), -INT16_MAX, INT16_MAX)) & UINT16_MAX;
}

LANES_INLINE Vu fixed_unit(Vi sum) { return (Vu)vi_min((sum & (sum > 0)) >> FIXED_WEIGHT_BITS, vi(INT16_MAX)); }

/* As network_rectify. */
LANES_INLINE int fixed_rectify(const Vi *sums, int pairs, Vu *units, int *listed) {
    int live = 0;
    for (int i = 0; i < pairs; i++, sums += 2) {
        units[i] = fixed_unit(sums[0]) | fixed_unit(sums[1]) << 16;
        listed[live] = i;
        live += mask_any(units[i] != 0);
    }
    return live;
}

/* There are no more clues than units. */
LANES_INLINE void fixed_network_run(NetworkShape shape, const uint32_t *table, const Vf *clues, Vf *gains) {
    const int pairs = shape.width / 2;
    Vu units[NETWORK_WIDEST / 2];
    Vi sums[NETWORK_WIDEST];
    int listed[NETWORK_WIDEST / 2];
    for (int i = 0; i < shape.clues / 2; i++, clues += 2) units[i] = fixed_clue(clues[0]) | fixed_clue(clues[1]) << 16;
    table = fixed_layer(table, units, shape.clues / 2, NULL, shape.clues / 2, sums, shape.width);
    table = fixed_layer(table, units, pairs, listed, fixed_rectify(sums, pairs, units, listed), sums, shape.width);
    fixed_layer(table, units, pairs, listed, fixed_rectify(sums, pairs, units, listed), sums, shape.terms);
    for (int i = 0; i < shape.terms; i++)
        gains[i] = network_gain(vf_from(sums[i]) * (1.0f / (1 << (FIXED_UNIT_BITS + FIXED_WEIGHT_BITS))));
}
