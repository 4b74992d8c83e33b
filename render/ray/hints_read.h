/* Reads the hints between the grid's nodes. */
#pragma once

#include "lanes_maths.h"
#include "ray/hints.h"

enum { CELL_CORNERS = 8 };

/* The cell round each lane's point. */
typedef struct {
    int32_t first[LANES]; /* of its lowest node's values */
    float shares[CELL_CORNERS][LANES];
} HintCell;

/* From a cell's first value to those of a corner. */
static inline int hint_corner(int corner) {
    return HINTS_AN_END * ((corner & 1) + HINT_COLUMNS * ((corner >> 1 & 1) + HINT_ROWS * (corner >> 2)));
}

LANES_INLINE Vf hint_axis(Vf rest, float low, float high, int nodes) {
    return vf_clamp((rest - low) * ((float)(nodes - 1) / (high - low)), 0, (float)nodes - 1.001f);
}

LANES_INLINE HintCell hint_cell(V3 rest, int end) {
    const Box box = HINT_BOX;
    const V3 at =
        v3(hint_axis(rest.x, box.low.x, box.high.x, HINT_COLUMNS), hint_axis(rest.y, box.low.y, box.high.y, HINT_ROWS),
           hint_axis(rest.z, box.low.z, box.high.z, HINT_LAYERS));
    const V3 node = v3(vf_floor(at.x), vf_floor(at.y), vf_floor(at.z)), far = v3_sub(at, node);
    HintCell cell;
    vi_store(cell.first,
             (vi_from(node.x + HINT_COLUMNS * (node.y + HINT_ROWS * node.z)) + end * HINT_NODES) * HINTS_AN_END);
    for (int k = 0; k < CELL_CORNERS; k++)
        vf_store(cell.shares[k],
                 (k & 1 ? far.x : 1.0f - far.x) * (k & 2 ? far.y : 1.0f - far.y) * (k & 4 ? far.z : 1.0f - far.z));
    return cell;
}

/* `ends` are those of the first run, in rest space. */
LANES_INLINE void hints_read(const Hints *hints, const V3 ends[HINT_ENDS], Vf *clue) {
    enum { ROWS = HINTS_AN_END / 4 };
    for (int end = 0; end < HINT_ENDS; end++) {
        const HintCell cell = hint_cell(ends[end], end);
        Row sums[ROWS][LANES];
        for (int lane = 0; lane < LANES; lane++) {
            for (int row = 0; row < ROWS; row++) {
                const float *first = hints->values + cell.first[lane];
                Row sum = {0};
#pragma GCC unroll 8
                for (int k = 0; k < CELL_CORNERS; k++)
                    sum += ((const Row *)(first + hint_corner(k)))[row] * cell.shares[k][lane];
                sums[row][lane] = sum;
            }
        }
        for (int row = 0; row < ROWS; row++) {
            const V4 four = v4_load_rows(sums[row]);
            *clue++ = four.x, *clue++ = four.y, *clue++ = four.z, *clue++ = four.w;
        }
    }
}
