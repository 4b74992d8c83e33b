/* A neural network with two hidden layers, in lanes. It turns clues into gains, one for each term of a sum. */
#pragma once

#include <stddef.h>

#include "lanes_maths.h"
#include "shading.h"

enum { NETWORK_BLOCK = 8 }; /* outputs that are summed side by side */
enum { NETWORK_WIDEST = 80 };

/* Each is a multiple of the block. */
typedef struct {
    int clues, width, terms;
} NetworkShape;

/* Of the inputs, only the `count` that are listed are read. Returns the next layer's weights. */
LANES_INLINE const float *network_layer(const float *weights, const Vf *in, int inputs, const int *listed, int count,
                                        Vf *out, int outputs) {
    for (int first = 0; first < outputs; first += NETWORK_BLOCK) {
        Vf sums[NETWORK_BLOCK];
#pragma GCC unroll 8
        for (int k = 0; k < NETWORK_BLOCK; k++) sums[k] = vf(weights[inputs * outputs + first + k]);
        for (int n = 0; n < count; n++) {
            const int i = listed ? listed[n] : n;
            const float *row = weights + (ptrdiff_t)i * outputs + first;
#pragma GCC unroll 8
            for (int k = 0; k < NETWORK_BLOCK; k++) sums[k] += in[i] * row[k];
        }
#pragma GCC unroll 8
        for (int k = 0; k < NETWORK_BLOCK; k++) out[first + k] = sums[k];
    }
    return weights + (ptrdiff_t)(inputs + 1) * outputs;
}

/* Neighbouring pixels leave much the same units at 0, and those add nothing. Lists the rest, and returns their number.
 */
LANES_INLINE int network_rectify(Vf *units, int count, int *listed) {
    int live = 0;
    for (int i = 0; i < count; i++) {
        listed[live] = i;
        live += mask_any(units[i] > 0.0f);
        units[i] = vf_max(units[i], vf(0));
    }
    return live;
}

LANES_INLINE Vf network_gain(Vf stops) { return vf_exp2(vf_min(stops, vf(MIXER_MOST_STOPS))); }

/* `units` takes both hidden layers, which the trainer needs for its way back. */
LANES_INLINE void network_run(NetworkShape shape, const float *weights, const Vf *clues, Vf *units, Vf *gains) {
    Vf *second = units + shape.width;
    int listed[NETWORK_WIDEST];
    weights = network_layer(weights, clues, shape.clues, NULL, shape.clues, units, shape.width);
    int live = network_rectify(units, shape.width, listed);
    weights = network_layer(weights, units, shape.width, listed, live, second, shape.width);
    live = network_rectify(second, shape.width, listed);
    network_layer(weights, second, shape.width, listed, live, gains, shape.terms);
    for (int i = 0; i < shape.terms; i++) gains[i] = network_gain(gains[i]);
}

LANES_INLINE V3 network_sum(const V3 *terms, const Vf *gains, int count) {
    V3 sum = v3_all(vf(0));
    for (int i = 0; i < count; i++) sum = v3_mad(sum, terms[i], gains[i]);
    return sum;
}
