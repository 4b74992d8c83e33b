/* Reads the hints between the grid's nodes. */
#pragma once

#include "hints.h"
#include "lanes_maths.h"

enum { CELL_CORNERS = 8 };

/* The cell round each lane's point. */
typedef struct {
    int32_t lowest[LANES]; /* of its nodes */
    float shares[CELL_CORNERS][LANES];
} HintCell;

/* Which row of four values has these hints of a corner of a lane's cell. */
static inline int hint_row(const HintCell *cell, int lane, int corner, int four) {
    return cell->lowest[lane] + four * HINT_NODES + (corner & 1) +
           HINT_COLUMNS * ((corner >> 1 & 1) + HINT_ROWS * (corner >> 2));
}

/* Of each corner, for a point this far into a cell. Bit 0 of a corner is for x, bit 1 for y and bit 2 for z. */
LANES_INLINE void corner_shares(V3 far, float shares[CELL_CORNERS][LANES]) {
    for (int k = 0; k < CELL_CORNERS; k++)
        vf_store(shares[k],
                 (k & 1 ? far.x : 1.0f - far.x) * (k & 2 ? far.y : 1.0f - far.y) * (k & 4 ? far.z : 1.0f - far.z));
}

/* One lane's blend of a cell's corners, which lie this many rows apart in x, y and z. */
LANES_INLINE Row corner_blend(const Row *lowest, int x, int y, int z, const float shares[CELL_CORNERS][LANES],
                              int lane) {
    Row sum = {0};
#pragma GCC unroll 8
    for (int k = 0; k < CELL_CORNERS; k++)
        sum += lowest[(k & 1) * x + (k >> 1 & 1) * y + (k >> 2) * z] * shares[k][lane];
    return sum;
}

LANES_INLINE Vf hint_axis(Vf rest, float low, float high, int nodes) {
    return vf_clamp((rest - low) * ((float)(nodes - 1) / (high - low)), 0, (float)nodes - 1.001f);
}

LANES_INLINE HintCell hint_cell(V3 rest) {
    const Vec3 low = HINT_LOW, high = HINT_HIGH;
    const V3 at = v3(hint_axis(rest.x, low.x, high.x, HINT_COLUMNS), hint_axis(rest.y, low.y, high.y, HINT_ROWS),
                     hint_axis(rest.z, low.z, high.z, HINT_LAYERS));
    const V3 node = v3(vf_floor(at.x), vf_floor(at.y), vf_floor(at.z));
    HintCell cell;
    vi_store(cell.lowest, vi_from(node.x + HINT_COLUMNS * (node.y + HINT_ROWS * node.z)));
    corner_shares(v3_sub(at, node), cell.shares);
    return cell;
}

LANES_INLINE void hints_read(const Hints *hints, V3 rest, Vf clue[HINTS_A_NODE]) {
    const HintCell cell = hint_cell(rest);
    Row sums[HINT_FOURS][LANES];
    for (int lane = 0; lane < LANES; lane++) {
        for (int four = 0; four < HINT_FOURS; four++) {
            const Row *lowest = (const Row *)hints->values + hint_row(&cell, lane, 0, four);
            sums[four][lane] = corner_blend(lowest, 1, HINT_COLUMNS, HINT_COLUMNS * HINT_ROWS, cell.shares, lane);
        }
    }
    for (int four = 0; four < HINT_FOURS; four++) {
        const V4 read = v4_load_rows(sums[four]);
        *clue++ = read.x, *clue++ = read.y, *clue++ = read.z, *clue++ = read.w;
    }
}
