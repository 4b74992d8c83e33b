/* Mixers of any shape, while they learn. */
#pragma once

#include "network_table.h"
#include "ray/mixer.h"

/* Standard's is the larger. */
enum { MOST_CLUES = MIXER_CLUES, MOST_WIDTH = NETWORK_WIDEST, MOST_TERMS = MIXER_TERMS, PUPIL_LAYERS = 3 };

typedef struct {
    NetworkShape shape;
    float weights[NETWORK_WEIGHTS(MOST_CLUES, MOST_WIDTH, MOST_TERMS)];
} Pupil;

/* A rung's mixers, or a number for each of their weights. */
typedef struct {
    int count;
    Pupil pupils[HUNCH_MIXERS];
} Panel;

typedef struct {
    int first; /* weight */
    int inputs, outputs;
} PupilLayer;

static inline PupilLayer pupil_layer(NetworkShape shape, int layer) {
    if (layer == 0) return (PupilLayer){0, shape.clues, shape.width};
    return (PupilLayer){(shape.clues + 1 + (layer - 1) * (shape.width + 1)) * shape.width, shape.width,
                        layer == 1 ? shape.width : shape.terms};
}
