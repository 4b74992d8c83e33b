#define LANES_PACKED
#include "descent.h"

#include "matrix.h"
#include "random.h"

static const float RATE = 0.005f, BIAS_RATE = 0.3f, DECAY = 0.03f; /* the last two as shares of the first */
static const float MOMENTUM = 0.95f, POWER_MOMENTUM = 0.99f;
static const float WARMING = 0.02f; /* share of the training over which the rate rises; it then falls to nothing */

enum { LARGEST = MOST_WIDTH * (MOST_CLUES > MOST_WIDTH ? MOST_CLUES : MOST_WIDTH), NEWTON_STEPS = 5 };

/* The size of each layer's first weights, against those that keep a signal's. */
static const float STARTS[PUPIL_LAYERS] = {1, 1, 0.05f};

static void start_mixer(Pupil *mixer, NetworkShape shape) {
    mixer->shape = shape;
    Random random = random_stream(2, 0);
    for (int k = 0; k < PUPIL_LAYERS; k++) {
        PupilLayer layer = pupil_layer(shape, k);
        float most = STARTS[k] * sqrtf(3 / (float)layer.inputs), *weights = mixer->weights + layer.first;
        for (int i = 0; i < layer.inputs * layer.outputs; i++) weights[i] = random_between(&random, -most, most);
    }
}

void LANES_NAME(descent_start)(Descent *descent, NetworkShape shape, int count) {
    memset(descent, 0, sizeof *descent);
    descent->mixers.count = count;
    for (int i = 0; i < count; i++) start_mixer(&descent->mixers.pupils[i], shape);
}

/* Newton-Schulz, with the coefficients of Muon's quintic: every singular value ends near 1. */
static void orthogonalise(float *x, int rows, int columns) {
    float flipped[LARGEST], gram[LARGEST] = {0}, blend[LARGEST] = {0}, moved[LARGEST] = {0}, squares = 1e-20f;
    for (int i = 0; i < rows * columns; i++) squares += x[i] * x[i];
    for (int i = 0; i < rows * columns; i++) x[i] /= sqrtf(squares);
    for (int step = 0; step < NEWTON_STEPS; step++) {
        matrix_transpose(flipped, x, rows, columns);
        matrix_product(gram, flipped, x, columns, rows, columns);
        matrix_product(blend, gram, gram, columns, columns, columns);
        for (int i = 0; i < columns * columns; i++) blend[i] = 2.0315f * blend[i] - 4.775f * gram[i];
        matrix_product(moved, x, blend, rows, columns, columns);
        for (int i = 0; i < rows * columns; i++) x[i] = 3.4445f * x[i] + moved[i];
    }
}

static void step_layer(Descent *descent, int which, PupilLayer layer, const Panel *slopes, int count, float rate) {
    float *weights = descent->mixers.pupils[which].weights + layer.first;
    float *momentum = descent->momentum.pupils[which].weights + layer.first;
    float *power = descent->power.pupils[which].weights + layer.first, ahead[LARGEST + MOST_WIDTH] = {0};
    const int matrix = layer.inputs * layer.outputs, all = matrix + layer.outputs;
    for (int k = 0; k < count; k++)
        for (int i = 0; i < all; i++) ahead[i] += slopes[k].pupils[which].weights[layer.first + i];
    for (int i = 0; i < all; i++) {
        momentum[i] = lerp_f(ahead[i], momentum[i], MOMENTUM);
        power[i] = lerp_f(square_f(ahead[i]), power[i], POWER_MOMENTUM);
        ahead[i] = lerp_f(ahead[i], momentum[i], MOMENTUM);
    }
    orthogonalise(ahead, layer.inputs, layer.outputs);
    for (int i = 0; i < matrix; i++) weights[i] -= rate * (ahead[i] + DECAY * weights[i]);
    for (int i = matrix; i < all; i++) weights[i] -= rate * BIAS_RATE * momentum[i] / sqrtf(power[i] + 1e-12f);
}

void LANES_NAME(descent_step)(Descent *descent, const Panel *slopes, int count, float done) {
    float rate = RATE * min_f(done / WARMING, 1 - done);
    for (int which = 0; which < descent->mixers.count; which++)
        for (int i = 0; i < PUPIL_LAYERS; i++)
            step_layer(descent, which, pupil_layer(descent->mixers.pupils[which].shape, i), slopes, count, rate);
}
