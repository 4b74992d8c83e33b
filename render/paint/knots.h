/* Knots are the few pixels of a row at which something smooth is worked out. Those between two that agree take it from
 * them. */
#pragma once

#include "paint/batch.h"

typedef struct {
    int gap;             /* in pixels; a power of two */
    float light, normal; /* two agree while these differ by less: the first as a share, and the second as a distance */
} Knotting;

/* Adds the fragments' light to the tile. `knots` gets what each of them holds, unless it is NULL. */
typedef void KnotShader(const Paint *paint, PaintWork *work, const Fragment *fragments, int count, Knot *knots);

LANES_INLINE void knots_store(Knot *knots, const Batch *batch, V3 light) {
    v4_scatter(&knots->light, sizeof *knots, LANES_IN_ORDER, v4_of(light, 1.0f / batch->depth));
    v4_scatter(&knots->normal, sizeof *knots, LANES_IN_ORDER, v4_of(batch->spot.normal, vf(0)));
}

/* Whether it fills its pixel, and the fragments on either side are beside it. */
LANES_INLINE bool is_amid_row(const Fragment *at) {
    return at->coverage == 1 && at[-1].pixel + 2 == at[1].pixel && at[1].pixel % TILE;
}

/* They are `gap` pixels apart, and at each end of a row. `places` gets where each knot is among the fragments. Returns
 * their number. */
LANES_INLINE int pick_knots(const Fragment *fragments, int count, int gap, Fragment *picked, uint16_t *places) {
    int knots = 0;
    for (int i = 0; i < count; i++) {
        if (i > 0 && i + 1 < count && fragments[i].pixel & (gap - 1) && is_amid_row(&fragments[i])) continue;
        picked[knots] = fragments[i];
        places[knots++] = (uint16_t)i;
    }
    return knots;
}

LANES_INLINE float row_length2(Row row) { return row[0] * row[0] + row[1] * row[1] + row[2] * row[2]; }

LANES_INLINE bool agree(const Knot *a, const Knot *b, Knotting how) {
    Row light = *(const Row *)&a->light;
    return row_length2(*(const Row *)&b->light - light) < square_f(how.light) * row_length2(light) &&
           row_length2(*(const Row *)&b->normal - *(const Row *)&a->normal) < square_f(how.normal);
}

/* These pixels have one fragment each, so nothing else colours them. */
LANES_INLINE void fill_between(Vec4 *colour, const Knot *a, const Knot *b, int steps) {
    Row light = *(const Row *)&a->light, step = (*(const Row *)&b->light - light) * (1 / (float)steps);
    for (int i = 1; i < steps; i++) *(Row *)&colour[i] = light += step;
}

/* Shades the knots, and the fragments between those that disagree. Each of the others is spared, and what its knots
 * hold goes to its pixel in `filled`. Returns their number, and lists them in `spared` unless that is NULL. */
LANES_INLINE int shade_by_knots(const Paint *paint, PaintWork *work, const Fragment *fragments, int count, Knotting how,
                                KnotShader *shade, Vec4 *filled, Fragment *spared) {
    uint16_t places[TILE_FRAGMENTS];
    Fragment *picked = work->coverage.unsorted;
    int knots = pick_knots(fragments, count, how.gap, picked, places), left = 0;
    shade(paint, work, picked, knots, work->knots);
    for (int k = 1; k < knots; k++) {
        const Knot *a = &work->knots[k - 1], *b = a + 1;
        const Fragment *from = fragments + places[k - 1], *to = fragments + places[k];
        if (from + 1 == to) continue;
        if (agree(a, b, how)) {
            fill_between(filled + from->pixel, a, b, (int)(to - from));
            while (spared && ++from < to) *spared++ = *from;
        } else {
            while (++from < to) picked[left++] = *from;
        }
    }
    shade(paint, work, picked, left, NULL);
    return count - knots - left;
}
