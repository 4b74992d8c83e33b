/* The mixer's layers, in lanes. Any change here needs scripts/train-mixer. */
#pragma once

#include "ray/mixer_clues.h"

/* All of it is kept, for the trainer's way back. */
typedef struct {
    Vf clues[MIXER_CLUES], first[MIXER_WIDTH], second[MIXER_WIDTH], gains[MIXER_TERMS];
    V3 terms[MIXER_TERMS];
} Mixing;

enum { MIXER_BLOCK = 8 }; /* outputs that are summed side by side */

/* `weights` has a row of `outputs` for each input, and then the biases. */
LANES_INLINE void mixer_layer(const float *weights, const Vf *in, int inputs, Vf *out, int outputs) {
    for (int first = 0; first < outputs; first += MIXER_BLOCK) {
        const float *row = weights + first;
        Vf sums[MIXER_BLOCK];
#pragma GCC unroll 8
        for (int k = 0; k < MIXER_BLOCK; k++) sums[k] = vf(row[inputs * outputs + k]);
        for (int i = 0; i < inputs; i++, row += outputs) {
#pragma GCC unroll 8
            for (int k = 0; k < MIXER_BLOCK; k++) sums[k] += in[i] * row[k];
        }
#pragma GCC unroll 8
        for (int k = 0; k < MIXER_BLOCK; k++) out[first + k] = sums[k];
    }
}

LANES_INLINE void mixer_rectify(Vf *units) {
    for (int i = 0; i < MIXER_WIDTH; i++) units[i] = vf_max(units[i], vf(0));
}

/* No scene, however unlike the studies, makes a term more than 2 to this power times as bright. */
#define MIXER_MOST_STOPS 3.0f

LANES_INLINE V3 mixer_weigh(const Mixer *mixer, const Lighting *lighting, const Trails *trail, Mixing *m) {
    mixer_clues(lighting, trail, m->clues);
    mixer_terms(lighting, trail, m->terms);
    mixer_layer((const float *)&mixer->first, m->clues, MIXER_CLUES, m->first, MIXER_WIDTH);
    mixer_rectify(m->first);
    mixer_layer((const float *)&mixer->second, m->first, MIXER_WIDTH, m->second, MIXER_WIDTH);
    mixer_rectify(m->second);
    mixer_layer((const float *)&mixer->last, m->second, MIXER_WIDTH, m->gains, MIXER_TERMS);
    V3 light = v3_all(vf(0));
    for (int i = 0; i < MIXER_TERMS; i++) {
        m->gains[i] = vf_exp2(vf_min(m->gains[i], vf(MIXER_MOST_STOPS)));
        light = v3_mad(light, m->terms[i], m->gains[i]);
    }
    return light;
}
