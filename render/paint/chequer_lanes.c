/* Shades a large body at about half its pixels, for a hasty picture. The white squares of a chequerboard go first, and
 * a black one is shaded only where the four round it disagree. Any line of detail crosses some of those. */
#include "paint/batch.h"

enum { FEWEST_PIXELS = 96 }; /* of a body in a tile: with fewer, most are at its edge */

/* Four neighbours agree while the slope and the saddle among them are within these shares of their light. */
static const float SLOPE_TOLERANCE = 0.3f, SADDLE_TOLERANCE = 0.06f;

/* A bit for each black square of these fragments that has them on all four sides. */
static void find_enclosed(const Fragment *fragments, int count, uint32_t enclosed[TILE]) {
    uint32_t rows[TILE + 2] = {0};
    for (int i = 0; i < count; i++) rows[1 + fragments[i].pixel / TILE] |= 1U << fragments[i].pixel % TILE;
    for (int y = 0; y < TILE; y++)
        enclosed[y] = rows[y] & rows[y + 2] & rows[y + 1] << 1 & rows[y + 1] >> 1 & 0x55555555U << y % 2;
}

LANES_INLINE bool fill_from_neighbours(Row *at) {
    Row across = at[1] - at[-1], down = at[TILE] - at[-TILE];
    Row level = 0.5f * (at[1] + at[-1]), upright = 0.5f * (at[TILE] + at[-TILE]);
    float light2 = row_length2(level);
    if (row_length2(across) + row_length2(down) > square_f(SLOPE_TOLERANCE) * light2) return false;
    if (row_length2(level - upright) > square_f(SADDLE_TOLERANCE) * light2) return false;
    *at = 0.5f * (level + upright);
    return true;
}

void LANES_NAME(paint_chequered)(const Paint *paint, PaintWork *work, const Fragment *fragments, int count,
                                 Shader *shade) {
    if (!paint->def->hasty || count < FEWEST_PIXELS) {
        shade(paint, work, fragments, count);
        return;
    }
    uint32_t enclosed[TILE];
    find_enclosed(fragments, count, enclosed);
    Fragment *first = work->coverage.unsorted, *later = first + TILE_PIXELS;
    int first_count = 0, later_count = 0, left = 0;
    for (int i = 0; i < count; i++) {
        int waits = (int)(enclosed[fragments[i].pixel / TILE] >> fragments[i].pixel % TILE & 1);
        first[first_count] = later[later_count] = fragments[i];
        first_count += !waits, later_count += waits;
    }
    shade(paint, work, first, first_count);
    for (int i = 0; i < later_count; i++)
        if (!fill_from_neighbours((Row *)&work->colour[later[i].pixel])) later[left++] = later[i];
    if (left) shade(paint, work, later, left);
}
