#include "tutor.h"

#include <stdlib.h>

#include "fail.h"
#include "float_network.h"
#include "hints_read.h"
#include "matrix.h"
#include "packing.h"
#include "paint/soften.h"
#include "swatch_lanes.h"

enum { MARGIN = MOST_SOFTENING * TILE, GROUPS = TILE_FRAGMENTS / LANES + MAX_INSTANCES };

/* A plane of a tile, with room for any tap. */
typedef struct {
    float values[MARGIN + TILE_PIXELS + MARGIN];
} Padded;

/* The softening in one direction, from within the tile alone. */
typedef struct {
    int taps;
    ptrdiff_t step;
    float weights[2 * MOST_SOFTENING + 1][TILE_PIXELS];
} Softening;

/* A group of cones on its way through the mixer and back. The slopes are against each layer's sums. */
typedef struct {
    Vf clues[MOST_CLUES], units[2 * MOST_WIDTH], gains[MOST_TERMS];
    V3 terms[MOST_TERMS], rest_ends[RUN_ENDS];
    Vf slopes[PUPIL_LAYERS][MOST_WIDTH];
} Working;

/* The groups that one mixer weighs. */
typedef struct {
    Working *workings[GROUPS];
    int count;
} Share;

struct Desk {
    Softening across, down;
    Hints hints[RUN_ENDS];
    Working workings[GROUPS];
    Vec4 cones[GROUPS * LANES];
};

Desk *LANES_NAME(tutor_desk)(void) { return must_have(aligned_alloc(_Alignof(Desk), sizeof(Desk))); }

static void plan_softening(Softening *plan, const Lesson *lesson, int step) {
    const Kernel kernel = kernel_of(lesson->softening);
    plan->taps = kernel.taps, plan->step = step;
    if (!plan->taps) return;
    Padded guides[3] = {0};
    for (int k = 0; k < 3; k++) memcpy(guides[k].values + MARGIN, lesson->guide.planes[k], sizeof(float) * TILE_PIXELS);
    for (int pixel = 0; pixel < TILE_PIXELS; pixel += LANES) {
        Vi place = step == 1 ? vi_iota() + pixel % TILE : vi(pixel / TILE);
        Vf total = vf(0);
        for (int tap = -kernel.taps; tap <= kernel.taps; tap++) {
            int at = MARGIN + pixel + tap * step;
            V3 other =
                v3(vf_load(guides[0].values + at), vf_load(guides[1].values + at), vf_load(guides[2].values + at));
            Vf weight = kernel_weight(&kernel, tap, v3_sub(other, swatch_load(&lesson->guide, pixel)));
            weight = vf_select((place + tap >= 0) & (place + tap < TILE), weight, vf(0));
            vf_store(plan->weights[tap + kernel.taps] + pixel, weight);
            total += weight;
        }
        for (int i = 0; i <= 2 * kernel.taps; i++)
            vf_store(plan->weights[i] + pixel, vf_load(plan->weights[i] + pixel) / total);
    }
}

/* Backwards it is the transpose, which carries slopes. */
static void soften(const Softening *plan, Swatch *swatch, bool backwards) {
    for (int k = 0; k < 3 && plan->taps; k++) {
        Padded in = {0}, out = {0};
        memcpy(in.values + MARGIN, swatch->planes[k], sizeof swatch->planes[k]);
        for (int tap = -plan->taps; tap <= plan->taps; tap++) {
            const float *from = in.values + MARGIN + (backwards ? 0 : tap * plan->step);
            float *to = out.values + MARGIN + (backwards ? tap * plan->step : 0);
            for (int i = 0; i < TILE_PIXELS; i += LANES)
                vf_store(to + i, vf_load(to + i) + vf_load(from + i) * vf_load(plan->weights[tap + plan->taps] + i));
        }
        memcpy(swatch->planes[k], out.values + MARGIN, sizeof swatch->planes[k]);
    }
}

/* Returns the change that its mixer makes to a group's light. */
LANES_INLINE V3 mix_group(Desk *desk, const Lesson *lesson, int group, const Panel *mixers) {
    Working *working = &desk->workings[group];
    const Pupil *mixer = &mixers->pupils[lesson->mixer_of[group]];
    const NetworkShape shape = mixer->shape;
    const uint32_t *rows = lesson->rows + (ptrdiff_t)group * lesson_words(shape) * LANES;
    V4 plain;
    rows = unpack_rows(working->clues, rows, shape.clues);
    unpack_rows(&plain, unpack_rows(working->terms, rows, 3 * shape.terms), 4);
    if (mixers->course.grids && lesson->mixer_of[group] < HINTED_MIXERS) {
        Vf *hints = working->clues + first_hint(&mixers->course);
        memcpy(working->rest_ends, hints, sizeof working->rest_ends);
        for (ptrdiff_t grid = 0; grid < mixers->course.grids; grid++)
            hints_read(&desk->hints[grid], working->rest_ends[grid], hints + grid * HINTS_A_NODE);
    }
    float_network_run(shape, mixer->weights, working->clues, working->units, working->gains);
    return v3_sub(network_sum(working->terms, working->gains, shape.terms), v3_of(plain));
}

static void blend_pages(Hints *hints, const Hints *pages, const HintBlend *blend) {
    for (int i = 0; i < HINT_VALUES; i += LANES) {
        Vf sum = vf(0);
        for (int k = 0; k < BLENDED_PAGES; k++) sum += vf_load(pages[blend->pages[k]].values + i) * blend->shares[k];
        vf_store(hints->values + i, sum);
    }
}

static void repaint(Desk *desk, const Lesson *lesson, const Panel *mixers, Swatch *picture) {
    for (int grid = 0; grid < mixers->course.grids; grid++)
        blend_pages(&desk->hints[grid], mixers->pages[grid], &lesson->blend);
    for (int group = 0; group < lesson->groups; group++) {
        V3 change = mix_group(desk, lesson, group, mixers);
        v4_store_rows(desk->cones + (ptrdiff_t)group * LANES, v4_of(change, vf(0)));
    }
    for (int pixel = 0; pixel < TILE_PIXELS; pixel++) {
        Row change = lesson->cone_of[pixel] < 0 ? (Row){0} : *(Row *)&desk->cones[lesson->cone_of[pixel]];
        for (int k = 0; k < 3; k++) picture->planes[k][pixel] = change[k];
    }
    soften(&desk->across, picture, false), soften(&desk->down, picture, false);
    for (int pixel = 0; pixel < TILE_PIXELS; pixel += LANES) {
        V3 change = v3_mul(swatch_load(picture, pixel), swatch_load(&lesson->pass, pixel));
        swatch_store(picture, pixel, v3_add(swatch_load(&lesson->picture, pixel), change));
    }
}

/* Leaves each cone's slope where its light was. */
static void blame_cones(Desk *desk, const Lesson *lesson, Swatch *slope) {
    for (int pixel = 0; pixel < TILE_PIXELS; pixel += LANES)
        swatch_store(slope, pixel, v3_mul(swatch_load(slope, pixel), swatch_load(&lesson->pass, pixel)));
    soften(&desk->down, slope, true), soften(&desk->across, slope, true);
    memset(desk->cones, 0, sizeof(Vec4) * LANES * (size_t)lesson->groups);
    for (int pixel = 0; pixel < TILE_PIXELS; pixel++)
        if (lesson->cone_of[pixel] >= 0)
            *(Row *)&desk->cones[lesson->cone_of[pixel]] +=
                (Row){slope->planes[0][pixel], slope->planes[1][pixel], slope->planes[2][pixel], 0};
}

/* Takes the slopes of a layer's sums to those of the layer before. */
static void pass_back(const Share *share, const Pupil *mixer, int index) {
    const PupilLayer layer = pupil_layer(mixer->shape, index);
    float transposed[(MOST_WIDTH + 1) * MOST_WIDTH] = {0};
    matrix_transpose(transposed, mixer->weights + layer.first, layer.inputs, layer.outputs);
    for (int group = 0; group < share->count; group++) {
        Working *working = share->workings[group];
        const Vf *units = working->units + (ptrdiff_t)(index - 1) * layer.inputs;
        Vf *before = working->slopes[index - 1];
        float_layer(transposed, working->slopes[index], layer.outputs, NULL, layer.outputs, before, layer.inputs);
        for (int i = 0; i < layer.inputs; i++) before[i] = vf_select(units[i] > 0.0f, before[i], vf(0));
    }
}

static void blame_gains(Desk *desk, int terms, int groups) {
    for (int group = 0; group < groups; group++) {
        Working *working = &desk->workings[group];
        V3 slope = v3_of(v4_load_rows(desk->cones + (ptrdiff_t)group * LANES));
        for (int i = 0; i < terms; i++) {
            Vf push = v3_dot(slope, working->terms[i]) * working->gains[i] * 0.69314718f;
            Mask capped = (working->gains[i] >= vf_exp2(vf(MIXER_MOST_STOPS))) & (push < 0.0f);
            working->slopes[PUPIL_LAYERS - 1][i] = vf_select(capped, vf(0), push);
        }
    }
}

static void blame_weights(const Share *share, Pupil *slope, int index) {
    const PupilLayer layer = pupil_layer(slope->shape, index);
    for (int first = 0; first < layer.outputs; first += NETWORK_BLOCK) {
        for (int i = 0; i <= layer.inputs; i++) {
            Vf sums[NETWORK_BLOCK] = {0};
            for (int group = 0; group < share->count; group++) {
                const Working *working = share->workings[group];
                const Vf *in = index ? working->units + (ptrdiff_t)(index - 1) * layer.inputs : working->clues;
                Vf input = i < layer.inputs ? in[i] : vf(1);
#pragma GCC unroll 8
                for (int k = 0; k < NETWORK_BLOCK; k++) sums[k] += input * working->slopes[index][first + k];
            }
#pragma GCC unroll 8
            for (int k = 0; k < NETWORK_BLOCK; k++) {
                float sum = 0, lanes[LANES];
                vf_store(lanes, sums[k]);
                for (int lane = 0; lane < LANES; lane++) sum += lanes[lane];
                slope->weights[layer.first + i * layer.outputs + first + k] = sum;
            }
        }
    }
}

static void blame_cell(Hints *slope, const HintCell *cell, const Vf against[HINTS_A_NODE]) {
    for (int four = 0; four < HINT_FOURS; four++, against += 4) {
        Row each[LANES];
        v4_store_rows(each, (V4){against[0], against[1], against[2], against[3]});
        for (int lane = 0; lane < LANES; lane++)
            for (int k = 0; k < CELL_CORNERS; k++)
                ((Row *)slope->values)[hint_row(cell, lane, k, four)] += each[lane] * cell->shares[k][lane];
    }
}

static void blame_hints(const Share *share, const Pupil *mixer, int first, int grid, Hints *slope) {
    const int width = mixer->shape.width;
    float transposed[(MOST_WIDTH + 1) * HINTS_A_NODE] = {0};
    matrix_transpose(transposed, mixer->weights + (ptrdiff_t)(first + grid * HINTS_A_NODE) * width, HINTS_A_NODE,
                     width);
    for (int group = 0; group < share->count; group++) {
        const Working *working = share->workings[group];
        const HintCell cell = hint_cell(working->rest_ends[grid]);
        Vf against[HINTS_A_NODE];
        float_layer(transposed, working->slopes[0], width, NULL, width, against, HINTS_A_NODE);
        blame_cell(slope, &cell, against);
    }
}

static void blame_mixer(Desk *desk, const Lesson *lesson, int which, const Panel *mixers, Slopes *slopes) {
    const Pupil *mixer = &mixers->pupils[which];
    Pupil *slope = &slopes->pupils[which];
    const NetworkShape shape = slope->shape = mixer->shape;
    Share share;
    share.count = 0;
    for (int group = 0; group < lesson->groups; group++)
        if (lesson->mixer_of[group] == which) share.workings[share.count++] = &desk->workings[group];
    memset(slope->weights, 0, sizeof(float) * (size_t)NETWORK_WEIGHTS(shape.clues, shape.width, shape.terms));
    for (int layer = PUPIL_LAYERS - 1; layer >= 0 && share.count; layer--) {
        blame_weights(&share, slope, layer);
        if (layer) pass_back(&share, mixer, layer);
    }
    for (int grid = 0; which < HINTED_MIXERS && grid < mixers->course.grids; grid++)
        blame_hints(&share, mixer, first_hint(&mixers->course), grid, &slopes->hints[grid]);
}

float LANES_NAME(tutor_mark)(Desk *desk, const Critic *critic, const Lesson *lesson, const Panel *mixers,
                             Slopes *slopes) {
    Swatch picture, against;
    if (!mixers) return LANES_NAME(critic_judge)(critic, lesson, &lesson->picture, &against);
    plan_softening(&desk->across, lesson, 1), plan_softening(&desk->down, lesson, TILE);
    repaint(desk, lesson, mixers, &picture);
    float error = LANES_NAME(critic_judge)(critic, lesson, &picture, &against);
    blame_cones(desk, lesson, &against);
    blame_gains(desk, mixers->course.shape.terms, lesson->groups);
    slopes->blend = lesson->blend;
    memset(slopes->hints, 0, sizeof(Hints) * (size_t)mixers->course.grids);
    for (int i = 0; i < mixers->course.mixers; i++) blame_mixer(desk, lesson, i, mixers, slopes);
    return error;
}
