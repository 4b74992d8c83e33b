/* Shades a large body at under half its pixels, for a draft. They are the squares of a chequerboard, and the white ones
 * of every other row go first. Another white one is shaded only where the four at its corners disagree, and then a
 * black one only where the four at its sides do. */
#include "paint/batch.h"

enum { FEWEST_PIXELS = 96 }; /* of a body in a tile: with fewer, most are at its edge */

typedef enum { SQUARE_FIRST, SQUARE_WHITE, SQUARE_BLACK, SQUARE_KINDS } Square;

/* The four neighbours from which a square is filled. */
typedef struct {
    ptrdiff_t one_way, other_way; /* the steps in the tile to two of them; the others are opposite */
    float slope, saddle;          /* they agree while these, among them, are within such shares of their light */
} Cross;

/* A white square is allowed half as much, as black ones are filled from it in turn. */
static const Cross CROSSES[SQUARE_KINDS] = {
    [SQUARE_WHITE] = {TILE - 1, TILE + 1, 0.15f, 0.03f}, [SQUARE_BLACK] = {1, TILE, 0.3f, 0.06f}};

/* With fewer pixels than this to a body's unit of length, a bubble or a streak of grain fits in one square. */
static const float LEAST_MAGNIFICATION = 280;

/* Crystals, sand and weave always do, so only a hasty picture risks them. */
static bool is_worth_it(const Paint *paint, const Body *body) {
    if (paint->def->hasty) return true;
    if (paint->def->quality != QUALITY_DRAFT || paint->def->inspect_hunch || body_is(body, MATERIAL_MATTE))
        return false;
    if (body_is(body, MATERIAL_CANDY) && body->material->candy.sugar > 0) return false;
    return body->scale * view_magnification(&paint->raster->view) >= LEAST_MAGNIFICATION;
}

/* A bit for each square of a later kind that these fragments fill, as they do its four neighbours. */
static void find_enclosed(const Fragment *fragments, int count, uint32_t white[TILE], uint32_t black[TILE]) {
    uint32_t rows[TILE + 2] = {0};
    for (int i = 0; i < count; i++)
        rows[1 + fragments[i].pixel / TILE] |= (uint32_t)(fragments[i].coverage == 1) << fragments[i].pixel % TILE;
    for (int y = 0; y < TILE; y++) {
        const uint32_t own = rows[y + 1], both_sides = rows[y] & rows[y + 2];
        white[y] = own & both_sides << 1 & both_sides >> 1 & (y % 2 ? 0x55555555U : 0);
        black[y] = own & both_sides & own << 1 & own >> 1 & 0x55555555U << y % 2;
    }
}

LANES_INLINE Vf apart2(V4 a, V4 b) {
    V3 apart = v3_sub(v3_of(a), v3_of(b));
    return v3_dot(apart, apart);
}

/* Returns a bit for each of the squares that is still to be shaded. */
LANES_INLINE unsigned fill_from_neighbours(Vec4 *colour, Cross cross, const Fragment *squares, int count) {
    enum { CORNER = TILE + 1 };
    int32_t at[LANES];
    for (int lane = 0; lane < LANES; lane++) at[lane] = squares[min_i(lane, count - 1)].pixel - CORNER;
    Vec4 *middle = colour + CORNER;
    V4 up = v4_gather(middle - cross.other_way, sizeof *colour, at),
       down = v4_gather(middle + cross.other_way, sizeof *colour, at);
    V4 left = v4_gather(middle - cross.one_way, sizeof *colour, at),
       right = v4_gather(middle + cross.one_way, sizeof *colour, at);
    V4 level = v4_lerp(left, right, vf(0.5f)), upright = v4_lerp(up, down, vf(0.5f));
    Vf light2 = apart2(level, (V4){0});
    Mask agreed = (apart2(left, right) + apart2(up, down) <= square_f(cross.slope) * light2) &
                  (apart2(level, upright) <= square_f(cross.saddle) * light2);
    V4 mean = v4_lerp(level, upright, vf(0.5f));
    v4_scatter(middle, sizeof *colour, at,
               v4_of(v3_select(agreed, v3_of(mean), v3_all(vf(0))), vf_select(agreed, mean.w, vf(0))));
    return mask_bits(~agreed) & ((1U << count) - 1);
}

/* Moves those that are still to be shaded to the front, and returns their number. */
static int fill_squares(Vec4 *colour, Cross cross, Fragment *squares, int count) {
    int left = 0;
    for (int i = 0; i < count; i += LANES) {
        unsigned open = fill_from_neighbours(colour, cross, squares + i, min_i(LANES, count - i));
        for (int lane = 0; lane < min_i(LANES, count - i); lane++)
            squares[left] = squares[i + lane], left += (int)(open >> lane & 1);
    }
    return left;
}

void LANES_NAME(paint_chequered)(const Paint *paint, PaintWork *work, const Fragment *fragments, int count,
                                 Shader *shade) {
    if (count < FEWEST_PIXELS || !is_worth_it(paint, body_of(paint, fragments))) {
        shade(paint, work, fragments, count);
        return;
    }
    uint32_t white[TILE], black[TILE];
    find_enclosed(fragments, count, white, black);
    Fragment whites[TILE_PIXELS / 4], blacks[TILE_PIXELS / 2];
    Fragment *const squares[SQUARE_KINDS] = {work->coverage.unsorted, whites, blacks};
    int counts[SQUARE_KINDS] = {0};
    for (int i = 0; i < count; i++) {
        const int x = fragments[i].pixel % TILE, y = fragments[i].pixel / TILE;
        const uint32_t kind = (white[y] >> x & 1) * SQUARE_WHITE + (black[y] >> x & 1) * SQUARE_BLACK;
        squares[kind][counts[kind]++] = fragments[i];
    }
    for (Square kind = SQUARE_FIRST; kind < SQUARE_KINDS; kind++) {
        if (kind != SQUARE_FIRST) counts[kind] = fill_squares(work->colour, CROSSES[kind], squares[kind], counts[kind]);
        if (counts[kind]) shade(paint, work, squares[kind], counts[kind]);
    }
}
