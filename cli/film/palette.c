#include "film/palette.h"

#include <string.h>

#include "fail.h"
#include "files/codec.h"
#include "vec.h"

enum {
    COLOURS = 255, /* the encoder marks unchanged pixels with the one left over */
    CELL_BITS = 6,
    CELL_LEVELS = 1 << (8 - CELL_BITS),
    CELLS = 1 << (3 * CELL_BITS),
    MIX = 16, /* entries of the palette that are dithered together to stand for one cell */
    REFINEMENTS = 4,
};

/* A palette is replaced once its squared error has grown by this factor and by this many squared levels. */
static const float STALE_FACTOR = 1.5f, STALE_ERROR = 1;
/* The share of the error so far that each next entry of a mix makes up for. More is truer, and grainier. */
static const float MIX_FEEDBACK = 0.25f;
static const float MIX_REACH = 12; /* levels: no entry aims further than this from the cell's own colour */

typedef struct {
    Vec3 colour;
    float weight;
    int entry;
} Swatch;

struct Quantiser {
    Vec3 palette[COLOURS];
    int colour_count;
    float fresh_error;
    uint32_t counts[CELLS];
    Swatch swatches[CELLS]; /* the cells that this frame uses */
    int swatch_count;
    bool mixed[CELLS];
    uint8_t mixes[CELLS][MIX]; /* from dark to light */
};

/* A run of swatches that will share one colour. */
typedef struct {
    int first, count;
    Vec3 mean;
    int axis;     /* along which they vary most... */
    float spread; /* ...and the weighted sum of their squared distances along it */
} Group;

Quantiser *quantiser_create(void) { return NEW(Quantiser, 1); }

/* `offset` is below CELL_LEVELS. Added before rounding down, it dithers between neighbouring cells. */
static int cell_of(uint32_t pixel, int offset) {
    int cell = 0;
    for (int shift = 16; shift >= 0; shift -= 8) {
        int level = (int)(pixel >> shift & UINT8_MAX) * ((1 << CELL_BITS) - 1) * CELL_LEVELS / UINT8_MAX;
        cell = cell << CELL_BITS | (level + offset) / CELL_LEVELS;
    }
    return cell;
}

static Vec3 cell_colour(int cell) {
    const int top = (1 << CELL_BITS) - 1;
    return vec3_scale(vec3((float)(cell >> 2 * CELL_BITS), (float)(cell >> CELL_BITS & top), (float)(cell & top)),
                      (float)UINT8_MAX / (float)top);
}

static float distance_squared(Vec3 a, Vec3 b) { return vec3_dot(vec3_sub(a, b), vec3_sub(a, b)); }

static int nearest(const Quantiser *q, Vec3 colour) {
    int best = 0;
    float least = INFINITY;
    for (int i = 0; i < q->colour_count; i++) {
        float distance = distance_squared(q->palette[i], colour);
        if (distance >= least) continue;
        least = distance;
        best = i;
    }
    return best;
}

static const uint32_t *row_of(const AVFrame *frame, int y) {
    return (const uint32_t *)(frame->data[0] + (ptrdiff_t)y * frame->linesize[0]);
}

static void take_swatches(Quantiser *q, const AVFrame *frame) {
    memset(q->counts, 0, sizeof q->counts);
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) q->counts[cell_of(row_of(frame, y)[x], CELL_LEVELS / 2)]++;
    q->swatch_count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        if (q->counts[cell]) q->swatches[q->swatch_count++] = (Swatch){cell_colour(cell), (float)q->counts[cell], 0};
}

/* Gives each swatch its nearest entry, and returns the mean squared error. */
static float assign(Quantiser *q) {
    double error = 0, weight = 0;
    for (Swatch *swatch = q->swatches; swatch < q->swatches + q->swatch_count; swatch++) {
        swatch->entry = nearest(q, swatch->colour);
        error += swatch->weight * distance_squared(swatch->colour, q->palette[swatch->entry]);
        weight += swatch->weight;
    }
    return (float)(error / weight);
}

static Group group_of(const Quantiser *q, int first, int count) {
    const Swatch *swatches = q->swatches + first;
    Vec3 sum = {0}, spread = {0};
    float weight = 0;
    for (int i = 0; i < count; i++) {
        sum = vec3_mad(sum, swatches[i].colour, swatches[i].weight);
        weight += swatches[i].weight;
    }
    Vec3 mean = vec3_scale(sum, 1 / weight);
    for (int i = 0; i < count; i++) {
        Vec3 step = vec3_sub(swatches[i].colour, mean);
        spread = vec3_mad(spread, vec3_mul(step, step), swatches[i].weight);
    }
    float most = vec3_largest(spread);
    return (Group){first, count, mean, spread.x == most ? 0 : spread.y == most ? 1 : 2, count > 1 ? most : 0};
}

/* Moves the swatches below the mean to the front, and returns how many there are: some, but never all. */
static int part(Quantiser *q, Group group) {
    Swatch *swatches = q->swatches + group.first;
    int below = 0;
    for (int i = 0; i < group.count; i++) {
        if (vec3_axis(swatches[i].colour, group.axis) >= vec3_axis(group.mean, group.axis)) continue;
        Swatch moved = swatches[i];
        swatches[i] = swatches[below];
        swatches[below++] = moved;
    }
    return clamp_i(below, 1, group.count - 1);
}

/* Again and again, halves the group that varies most. */
static void split(Quantiser *q) {
    Group groups[COLOURS] = {group_of(q, 0, q->swatch_count)};
    for (q->colour_count = 1; q->colour_count < COLOURS; q->colour_count++) {
        Group *widest = groups;
        for (int i = 1; i < q->colour_count; i++)
            if (groups[i].spread > widest->spread) widest = &groups[i];
        if (widest->spread == 0) break;
        int below = part(q, *widest);
        groups[q->colour_count] = group_of(q, widest->first + below, widest->count - below);
        *widest = group_of(q, widest->first, below);
    }
    for (int i = 0; i < q->colour_count; i++) q->palette[i] = groups[i].mean;
}

/* A step of Lloyd's algorithm, onto whole levels. */
static void refine(Quantiser *q) {
    Vec3 sums[COLOURS] = {0};
    float weights[COLOURS] = {0};
    assign(q);
    for (const Swatch *swatch = q->swatches; swatch < q->swatches + q->swatch_count; swatch++) {
        sums[swatch->entry] = vec3_mad(sums[swatch->entry], swatch->colour, swatch->weight);
        weights[swatch->entry] += swatch->weight;
    }
    for (int i = 0; i < q->colour_count; i++) {
        Vec3 mean = weights[i] > 0 ? vec3_scale(sums[i], 1 / weights[i]) : q->palette[i];
        q->palette[i] = vec3(roundf(mean.x), roundf(mean.y), roundf(mean.z));
    }
}

bool quantiser_adapt(Quantiser *q, const AVFrame *frame) {
    take_swatches(q, frame);
    if (q->colour_count && assign(q) <= q->fresh_error * STALE_FACTOR + STALE_ERROR) return false;
    split(q);
    for (int i = 0; i < REFINEMENTS; i++) refine(q);
    q->fresh_error = assign(q);
    memset(q->mixed, 0, sizeof q->mixed);
    return true;
}

static float lightness(Vec3 colour) { return colour.x + colour.y + colour.z; }

/* Entries whose mean is near the cell's colour. */
static const uint8_t *mix_for(Quantiser *q, int cell) {
    uint8_t *mix = q->mixes[cell];
    if (q->mixed[cell]) return mix;
    q->mixed[cell] = true;
    Vec3 wanted = cell_colour(cell), owed = {0};
    for (int i = 0; i < MIX; i++) {
        Vec3 push = vec3_min(vec3_max(vec3_scale(owed, MIX_FEEDBACK), vec3_all(-MIX_REACH)), vec3_all(MIX_REACH));
        int entry = nearest(q, vec3_add(wanted, push)), at = i;
        owed = vec3_add(owed, vec3_sub(wanted, q->palette[entry]));
        for (; at > 0 && lightness(q->palette[mix[at - 1]]) > lightness(q->palette[entry]); at--) mix[at] = mix[at - 1];
        mix[at] = (uint8_t)entry;
    }
    return mix;
}

/* Below `count`, and spread evenly over any patch of pixels with no grid to see (the R2 sequence, Roberts 2018). */
static int dither_rank(int x, int y, int count) {
    uint32_t phase = (uint32_t)x * 3242174889U + (uint32_t)y * 2447445414U;
    return (int)((uint64_t)phase * (uint64_t)count >> 32);
}

AVFrame *quantiser_reduce(Quantiser *q, const AVFrame *frame) {
    AVFrame *reduced = codec_new_picture((Size){frame->width, frame->height}, AV_PIX_FMT_PAL8);
    uint32_t *palette = (uint32_t *)reduced->data[1];
    for (int i = 0; i < q->colour_count; i++) {
        Vec3 colour = q->palette[i];
        palette[i] = 0xff000000U | (uint32_t)colour.x << 16 | (uint32_t)colour.y << 8 | (uint32_t)colour.z;
    }
    for (int i = q->colour_count; i < AVPALETTE_COUNT; i++) palette[i] = 0xff000000U;
    for (int y = 0; y < frame->height; y++) {
        uint8_t *row = reduced->data[0] + (ptrdiff_t)y * reduced->linesize[0];
        for (int x = 0; x < frame->width; x++) {
            int cell = cell_of(row_of(frame, y)[x], dither_rank(y, x, CELL_LEVELS));
            row[x] = mix_for(q, cell)[dither_rank(x, y, MIX)];
        }
    }
    return reduced;
}
