/* A neural network with two hidden layers, in lanes. It turns clues into gains, one for each term of a sum. It runs in
 * fixed point, where one instruction weighs two inputs. Whole numbers are exact, so every target agrees. */
#pragma once

#include <stddef.h>

#include "lanes_maths.h"
#include "network_table.h"
#include "shading.h"

enum { NARROW_NETWORK = 32 }; /* with no more units than this, skipping the idle ones costs more than it saves */

enum { HALF_STEP = 1 << (FIXED_WEIGHT_BITS - 1) }; /* a sum starts from it, so that a shift rounds to the nearest */

/* Of the pairs of inputs, only the `count` that are listed are read. Returns the next layer's table. */
LANES_INLINE const uint32_t *network_layer(const uint32_t *table, const Vu *in, int pairs, const int *listed, int count,
                                           Vi *out, int outputs) {
    for (int first = 0; first < outputs; first += NETWORK_BLOCK) {
        Vu sums[NETWORK_BLOCK];
#pragma GCC unroll 8
        for (int k = 0; k < NETWORK_BLOCK; k++)
            sums[k] = pairs_mad((Vu)vi(HALF_STEP), (Vu)vi(1 << FIXED_UNIT_BITS), table[pairs * NETWORK_BLOCK + k]);
        for (int n = 0; n < count; n++) {
            const int i = listed ? listed[n] : n;
            const uint32_t *row = table + (ptrdiff_t)i * NETWORK_BLOCK;
#pragma GCC unroll 8
            for (int k = 0; k < NETWORK_BLOCK; k++) sums[k] = pairs_mad(sums[k], in[i], row[k]);
        }
#pragma GCC unroll 8
        for (int k = 0; k < NETWORK_BLOCK; k++) out[first + k] = (Vi)sums[k];
        table += (ptrdiff_t)(pairs + 1) * NETWORK_BLOCK;
    }
    return table;
}

/* To the nearest step. It is made positive first, so that rounding towards zero is rounding down. */
LANES_INLINE Vu fixed_clue(Vf clue) {
    const Vf raised = clue * (float)(1 << FIXED_UNIT_BITS) + (0.5f - INT16_MIN);
    return (Vu)vi_from(vf_clamp(raised, 1, UINT16_MAX)) ^ (uint16_t)INT16_MIN;
}

/* Neighbouring pixels leave much the same units at 0, and those add nothing. Lists the other pairs, and returns their
 * number. */
LANES_INLINE int network_rectify(const Vi *sums, int pairs, Vu *units, int *listed) {
    int live = 0;
    for (int i = 0; i < pairs; i++, sums += 2) {
        units[i] = pairs_clamped(sums[0] >> FIXED_WEIGHT_BITS, sums[1] >> FIXED_WEIGHT_BITS);
        listed[live] = i;
        live += mask_any(units[i] != 0);
    }
    return live;
}

LANES_INLINE Vf network_gain(Vf stops) { return vf_exp2(vf_min(stops, vf(MIXER_MOST_STOPS))); }

/* The clues after the first `given`, which is even, are taken to be 0. */
LANES_INLINE void network_run(NetworkShape shape, const uint32_t *table, const Vf *clues, int given, Vf *gains) {
    const int pairs = shape.width / 2;
    Vu units[NETWORK_WIDEST / 2];
    Vi sums[NETWORK_WIDEST];
    int live[NETWORK_WIDEST / 2];
    const int *listed = shape.width > NARROW_NETWORK ? live : NULL;
    for (int i = 0; i < given / 2; i++, clues += 2) units[i] = fixed_clue(clues[0]) | fixed_clue(clues[1]) << 16;
    table = network_layer(table, units, shape.clues / 2, NULL, given / 2, sums, shape.width);
    int count = network_rectify(sums, pairs, units, live);
    table = network_layer(table, units, pairs, listed, listed ? count : pairs, sums, shape.width);
    count = network_rectify(sums, pairs, units, live);
    network_layer(table, units, pairs, listed, listed ? count : pairs, sums, shape.terms);
    for (int i = 0; i < shape.terms; i++)
        gains[i] = network_gain(vf_from(sums[i] - HALF_STEP) * (1.0f / (1 << (FIXED_UNIT_BITS + FIXED_WEIGHT_BITS))));
}

LANES_INLINE V3 network_sum(const V3 *terms, const Vf *gains, int count) {
    V3 sum = v3_all(vf(0));
    for (int i = 0; i < count; i++) sum = v3_mad(sum, terms[i], gains[i]);
    return sum;
}
