#include "tutor.h"

#include <stdlib.h>

#include "fail.h"
#include "matrix.h"
#include "paint/soften.h"
#include "ray/mixer_steps.h"
#include "swatch_lanes.h"

enum { MARGIN = MOST_SOFTENING * TILE, GROUPS = MAX_CONES / LANES };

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

/* The slopes are against each layer's sums. */
struct Desk {
    Softening across, down;
    Mixing mixings[GROUPS];
    Vf first[GROUPS][MIXER_WIDTH], second[GROUPS][MIXER_WIDTH], last[GROUPS][MIXER_TERMS];
    Vec4 cones[MAX_CONES];
};

Desk *LANES_NAME(tutor_desk)(void) { return must_have(aligned_alloc(_Alignof(Desk), sizeof(Desk))); }

static void plan_softening(Softening *plan, const Lesson *lesson, int step) {
    const Kernel kernel = kernel_of(lesson->softening);
    plan->taps = kernel.taps, plan->step = step;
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
    for (int k = 0; k < 3; k++) {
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

static void repaint(Desk *desk, const Lesson *lesson, const Mixer *mixer, Swatch *picture) {
    for (int first = 0; first < lesson->count; first += LANES) {
        Trails trail = trails_load(lesson->trails, first, lesson->count);
        V3 light = mixer_weigh(mixer, &lesson->lighting, &trail, &desk->mixings[first / LANES]);
        v4_store_rows(desk->cones + first, v4_of(v3_sub(light, trails_sum(&trail)), vf(0)));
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
    memset(desk->cones, 0, sizeof(Vec4) * (size_t)pad_to_lanes(lesson->count));
    for (int pixel = 0; pixel < TILE_PIXELS; pixel++)
        if (lesson->cone_of[pixel] >= 0)
            *(Row *)&desk->cones[lesson->cone_of[pixel]] +=
                (Row){slope->planes[0][pixel], slope->planes[1][pixel], slope->planes[2][pixel], 0};
}

LANES_INLINE void pass_back(const float *transposed, const Vf *slopes, int count, const Vf *units, Vf *out) {
    mixer_layer(transposed, slopes, count, out, MIXER_WIDTH);
    for (int i = 0; i < MIXER_WIDTH; i++) out[i] = vf_select(units[i] > 0.0f, out[i], vf(0));
}

static void blame_units(Desk *desk, const Mixer *mixer, int groups) {
    float last[MIXER_TERMS + 1][MIXER_WIDTH] = {0}, second[MIXER_WIDTH + 1][MIXER_WIDTH] = {0};
    matrix_transpose(*last, *mixer->last, MIXER_WIDTH, MIXER_TERMS);
    matrix_transpose(*second, *mixer->second, MIXER_WIDTH, MIXER_WIDTH);
    for (int group = 0; group < groups; group++) {
        const Mixing *m = &desk->mixings[group];
        V3 slope = v3_of(v4_load_rows(desk->cones + (ptrdiff_t)group * LANES));
        for (int i = 0; i < MIXER_TERMS; i++) {
            Vf push = v3_dot(slope, m->terms[i]) * m->gains[i] * 0.69314718f;
            Mask capped = (m->gains[i] >= vf_exp2(vf(MIXER_MOST_STOPS))) & (push < 0.0f);
            desk->last[group][i] = vf_select(capped, vf(0), push);
        }
        pass_back(*last, desk->last[group], MIXER_TERMS, m->second, desk->second[group]);
        pass_back(*second, desk->second[group], MIXER_WIDTH, m->first, desk->first[group]);
    }
}

/* `in` is that of the first Mixing. */
static void blame_layer(float *weights, const Vf *in, int inputs, const Vf *slopes, int outputs, int groups) {
    const ptrdiff_t stride = sizeof(Mixing) / sizeof(Vf);
    for (int first = 0; first < outputs; first += MIXER_BLOCK) {
        for (int i = 0; i <= inputs; i++) {
            Vf sums[MIXER_BLOCK] = {0};
            for (ptrdiff_t group = 0; group < groups; group++) {
                Vf input = i < inputs ? in[group * stride + i] : vf(1);
#pragma GCC unroll 8
                for (int k = 0; k < MIXER_BLOCK; k++) sums[k] += input * slopes[group * outputs + first + k];
            }
#pragma GCC unroll 8
            for (int k = 0; k < MIXER_BLOCK; k++) {
                float sum = 0, lanes[LANES];
                vf_store(lanes, sums[k]);
                for (int lane = 0; lane < LANES; lane++) sum += lanes[lane];
                weights[i * outputs + first + k] = sum;
            }
        }
    }
}

float LANES_NAME(tutor_mark)(Desk *desk, const Critic *critic, const Lesson *lesson, const Mixer *mixer, Mixer *slope) {
    Swatch picture, against;
    if (!mixer) return LANES_NAME(critic_judge)(critic, lesson, &lesson->picture, &against);
    plan_softening(&desk->across, lesson, 1), plan_softening(&desk->down, lesson, TILE);
    repaint(desk, lesson, mixer, &picture);
    float error = LANES_NAME(critic_judge)(critic, lesson, &picture, &against);
    int groups = (lesson->count + LANES - 1) / LANES;
    blame_cones(desk, lesson, &against);
    blame_units(desk, mixer, groups);
    blame_layer(*slope->first, desk->mixings->clues, MIXER_CLUES, *desk->first, MIXER_WIDTH, groups);
    blame_layer(*slope->second, desk->mixings->first, MIXER_WIDTH, *desk->second, MIXER_WIDTH, groups);
    blame_layer(*slope->last, desk->mixings->second, MIXER_WIDTH, *desk->last, MIXER_TERMS, groups);
    return error;
}
