#define LANES_PACKED
#include "light/pyramid.h"

#include "lanes_maths.h"

/* A splat fades as it nears the border, over this many times its blur, and at most over this share of the width. */
static const float FADE_BLURS = 2.5f, WIDEST_FADE = 0.12f;

void LANES_NAME(pyramid_clear)(Pyramid *pyramid) {
    for (const Map *map = pyramid->levels; map < pyramid->levels + pyramid->count; map++)
        memset(map->texels, 0, sizeof(Vec4) * (size_t)(map->size * map->size));
}

/* Bilinear, for the first `count` lanes. */
LANES_INLINE void splat_level(Pyramid *pyramid, Vi level, Vf u, Vf v, Vf weight, const Vec4 *amounts, int count) {
    Vf size = vf_from(pyramid->levels[0].size >> level);
    Vf x = vf_min(vf_max(u * size - 0.5f, vf(0)), size - 1.001f),
       y = vf_min(vf_max(v * size - 0.5f, vf(0)), size - 1.001f);
    Vf left = vf_from(vi_from(x)), top = vf_from(vi_from(y));
    Vf lower = weight * size * size * (y - top), upper = weight * size * size - lower;
    Row shares[LANES];
    v4_store_rows(shares,
                  (V4){upper - upper * (x - left), upper * (x - left), lower - lower * (x - left), lower * (x - left)});
    int32_t at[LANES], levels[LANES];
    vi_store(at, vi_from(top * size + left));
    vi_store(levels, level);
    for (int lane = 0; lane < count; lane++) {
        const Map *map = &pyramid->levels[levels[lane]];
        Row *texel = (Row *)map->texels + at[lane], amount = *(const Row *)&amounts[lane];
        texel[0] += amount * shares[lane][0], texel[1] += amount * shares[lane][1];
        texel[map->size] += amount * shares[lane][2], texel[map->size + 1] += amount * shares[lane][3];
    }
}

void LANES_NAME(pyramid_splat)(Pyramid *pyramid, const Vec4 *places, const Vec4 *amounts, int count) {
    /* All the finer halves first: a texel then sums in an order that ignores the lane width. */
    for (int coarser = 0; coarser < 2; coarser++) {
        for (int first = 0; first < count; first += LANES) {
            V4 place = v4_gather_at(places, sizeof *places, vi_min(vi_iota() + first, vi(count - 1)));
            Vf texels = vf_max(place.z * ((float)pyramid->levels[0].size / PYRAMID_BLUR), vf(1));
            Vf height = vf_clamp(vf_log2(texels), 0, (float)pyramid->count - 1.001f),
               above = height - vf_from(vi_from(height));
            Vf margin = 0.5f - vf_max(vf_abs(place.x - 0.5f), vf_abs(place.y - 0.5f));
            Vf inside =
                vf_ease(margin / vf_min(texels * (FADE_BLURS / (float)pyramid->levels[0].size), vf(WIDEST_FADE)));
            splat_level(pyramid, vi_from(height) + coarser, place.x, place.y, inside * (coarser ? above : 1.0f - above),
                        amounts + first, min_i(LANES, count - first));
        }
    }
}

/* to = a * (first + last) + b * middle, over `count` texels (an even number). */
LANES_INLINE void mix_rows(Vec4 *to, const Vec4 *first, const Vec4 *middle, const Vec4 *last, float a, float b,
                           int count) {
    for (int i = 0; i < count; i += LANES / 4)
        vf_store(&to[i].x, a * (vf_load(&first[i].x) + vf_load(&last[i].x)) + b * vf_load(&middle[i].x));
}

static void add_doubled(Map *fine, const Map *coarse, Vec4 *scratch) {
    int size = coarse->size;
    for (int y = 0; y < fine->size; y++) {
        const Vec4 *near = coarse->texels + (size_t)(y / 2) * size;
        const Vec4 *far = coarse->texels + (size_t)clamp_i(y / 2 + (y & 1 ? 1 : -1), 0, size - 1) * size;
        mix_rows(scratch + 1, far, near, far, 0.125f, 0.75f, size);
        scratch[0] = scratch[size + 1] = (Vec4){0};
        Row *from = (Row *)scratch + 1, *to = (Row *)fine->texels + (size_t)y * fine->size;
        for (int x = 0; x < size; x++, to += 2) {
            to[0] += 0.75f * from[x] + 0.25f * from[x - 1];
            to[1] += 0.75f * from[x] + 0.25f * from[x + 1];
        }
    }
}

/* Three taps both ways, in place, of which the outer two each weigh `side`. The border becomes zero. */
static void blur(Map *map, float side, Vec4 *scratch) {
    size_t size = (size_t)map->size, row_bytes = sizeof(Vec4) * size;
    Vec4 *above = scratch, *mixed = scratch + size + 2;
    memcpy(above, map->texels, row_bytes);
    memset(map->texels, 0, row_bytes);
    for (size_t y = 1; y + 1 < size; y++) {
        Vec4 *row = map->texels + y * size;
        mix_rows(mixed, above, row, row + size, side, 1 - 2 * side, map->size);
        memcpy(above, row, row_bytes);
        mix_rows(row + 1, mixed, mixed + 1, mixed + 2, side, 1 - 2 * side, map->size - 2);
        row[0] = row[size - 1] = (Vec4){0};
    }
    memset(map->texels + (size - 1) * size, 0, row_bytes);
}

void LANES_NAME(pyramid_soften)(Pyramid *pyramid) { blur(pyramid->levels, 0.25f, pyramid->rows); }

void LANES_NAME(pyramid_collapse)(Pyramid *pyramid) {
    for (int i = pyramid->count - 1; i >= 0; i--) {
        if (i + 1 < pyramid->count) add_doubled(&pyramid->levels[i], &pyramid->levels[i + 1], pyramid->rows);
        blur(&pyramid->levels[i], i == 0 && pyramid->crisp ? 0.125f : 0.25f, pyramid->rows);
    }
}

void LANES_NAME(pyramid_add)(Pyramid *pyramid, const Map *half) { add_doubled(pyramid->levels, half, pyramid->rows); }
