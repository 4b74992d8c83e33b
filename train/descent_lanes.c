#define LANES_PACKED
#include "descent.h"

#include "lanes_maths.h"
#include "matrix.h"
#include "parallel.h"
#include "random.h"

static const float RATE = 0.005f, BIAS_RATE = 0.3f, DECAY = 0.03f; /* the last two as shares of the first */
static const float MOMENTUM = 0.95f, POWER_MOMENTUM = 0.99f;
static const float WARMING = 0.02f; /* share of the training over which the rate rises; it then falls to nothing */

static const float HINT_RATE = 3, HINT_DECAY = 0.05f; /* as BIAS_RATE and DECAY */
static const float HINT_MOMENTUM = 0.9f, HINT_POWER_MOMENTUM = 0.995f;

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

void LANES_NAME(descent_start)(Descent *descent, Course course) {
    memset(descent, 0, sizeof *descent);
    descent->mixers.course = course;
    for (int i = 0; i < course.mixers; i++) start_mixer(&descent->mixers.pupils[i], course.shape);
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

typedef struct {
    Descent *descent;
    const Slopes *slopes;
    int count;
    float rate;
    bool together; /* the first mixer takes the slopes of all */
} Step;

static void step_layer(const Step *step, int which, PupilLayer layer) {
    Descent *descent = step->descent;
    float *weights = descent->mixers.pupils[which].weights + layer.first;
    float *momentum = descent->momentum.pupils[which].weights + layer.first;
    float *power = descent->power.pupils[which].weights + layer.first, ahead[LARGEST + MOST_WIDTH] = {0};
    const int matrix = layer.inputs * layer.outputs, all = matrix + layer.outputs;
    for (int from = which; from < (step->together ? descent->mixers.course.mixers : which + 1); from++)
        for (int k = 0; k < step->count; k++)
            for (int i = 0; i < all; i++) ahead[i] += step->slopes[k].pupils[from].weights[layer.first + i];
    for (int i = 0; i < all; i++) {
        momentum[i] = lerp_f(ahead[i], momentum[i], MOMENTUM);
        power[i] = lerp_f(square_f(ahead[i]), power[i], POWER_MOMENTUM);
        ahead[i] = lerp_f(ahead[i], momentum[i], MOMENTUM);
    }
    orthogonalise(ahead, layer.inputs, layer.outputs);
    for (int i = 0; i < matrix; i++) weights[i] -= step->rate * (ahead[i] + DECAY * weights[i]);
    for (int i = matrix; i < all; i++) weights[i] -= step->rate * BIAS_RATE * momentum[i] / sqrtf(power[i] + 1e-12f);
}

/* Returns the sum of its powers. A hint that is seldom read would learn those few lessons by heart, so each power has
 * the mean of all added to it. */
static float step_page(const Step *step, int grid, int page) {
    Descent *descent = step->descent;
    Hints slope = {0};
    for (const Slopes *of = step->slopes; of < step->slopes + step->count; of++)
        for (int k = 0; k < BLENDED_PAGES; k++)
            for (int i = 0; of->blend.pages[k] == page && i < HINT_VALUES; i += LANES)
                vf_store(slope.values + i,
                         vf_load(slope.values + i) + vf_load(of->hints[grid].values + i) * of->blend.shares[k]);
    float *hints = descent->mixers.pages[grid][page].values, *momenta = descent->momentum.pages[grid][page].values;
    float *powers = descent->power.pages[grid][page].values, sum = 0;
    Vf sums = vf(0);
    for (int i = 0; i < HINT_VALUES; i += LANES) {
        /* The least slope keeps the means of a hint that is never read from becoming denormal, which is slow. */
        const Vf now = vf_load(slope.values + i) + 1e-15f, hint = vf_load(hints + i);
        const Vf momentum = vf_lerp(now, vf_load(momenta + i), vf(HINT_MOMENTUM));
        const Vf power = vf_lerp(now * now, vf_load(powers + i), vf(HINT_POWER_MOMENTUM));
        const Vf move = momentum / vf_sqrt(power + (descent->hint_power + 1e-12f)) + HINT_DECAY * hint;
        vf_store(hints + i, hint - step->rate * HINT_RATE * move);
        vf_store(momenta + i, momentum), vf_store(powers + i, power);
        sums += power;
    }
    for (int lane = 0; lane < LANES; lane++) sum += sums[lane];
    return sum;
}

/* The first item is the hints, and each of the others a layer. */
static void step_job(void *context, int item, int worker) {
    const Step *step = context;
    const Course *course = &step->descent->mixers.course;
    (void)worker;
    if (item > 0) {
        step_layer(step, (item - 1) / PUPIL_LAYERS, pupil_layer(course->shape, (item - 1) % PUPIL_LAYERS));
    } else if (course->grids) {
        float power = 0;
        for (int grid = 0; grid < course->grids; grid++)
            for (int page = 0; page < HINT_PAGES; page++) power += step_page(step, grid, page);
        step->descent->hint_power = power / (float)(course->grids * HINT_PAGES * HINT_VALUES);
    }
}

void LANES_NAME(descent_step)(Descent *descent, const Slopes *slopes, int count, float done) {
    const Course *course = &descent->mixers.course;
    Step step = {descent, slopes, count, course->pace * RATE * min_f(done / WARMING, 1 - done),
                 done < course->together};
    parallel_for(TRAINER_THREADS, 1 + PUPIL_LAYERS * (step.together ? 1 : course->mixers), step_job, &step);
    for (int i = 1; step.together && i < course->mixers; i++) {
        descent->mixers.pupils[i] = descent->mixers.pupils[0];
        descent->power.pupils[i] = descent->power.pupils[0];
    }
}
