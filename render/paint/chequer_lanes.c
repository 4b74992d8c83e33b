/* Shades a large body at about half its pixels, for a draft. The white squares of a chequerboard go first, and
 * a black one is shaded only where the four round it disagree. Any line of detail crosses some of those. */
#include "paint/batch.h"

enum { FEWEST_PIXELS = 96 }; /* of a body in a tile: with fewer, most are at its edge */

/* Four neighbours agree while the slope and the saddle among them are within these shares of their light. */
static const float SLOPE_TOLERANCE = 0.3f, SADDLE_TOLERANCE = 0.06f;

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

/* A bit for each black square that these fragments fill, as they do those on all four sides. */
static void find_enclosed(const Fragment *fragments, int count, uint32_t enclosed[TILE]) {
    uint32_t rows[TILE + 2] = {0};
    for (int i = 0; i < count; i++)
        rows[1 + fragments[i].pixel / TILE] |= (uint32_t)(fragments[i].coverage == 1) << fragments[i].pixel % TILE;
    for (int y = 0; y < TILE; y++)
        enclosed[y] = rows[y] & rows[y + 1] & rows[y + 2] & rows[y + 1] << 1 & rows[y + 1] >> 1 & 0x55555555U << y % 2;
}

LANES_INLINE Vf apart2(V4 a, V4 b) {
    V3 apart = v3_sub(v3_of(a), v3_of(b));
    return v3_dot(apart, apart);
}

/* Returns a bit for each of the squares that is still to be shaded. */
LANES_INLINE unsigned fill_from_neighbours(Vec4 *colour, const Fragment *squares, int count) {
    int32_t above[LANES];
    for (int lane = 0; lane < LANES; lane++) above[lane] = squares[min_i(lane, count - 1)].pixel - TILE;
    V4 up = v4_gather(colour, sizeof *colour, above), down = v4_gather(colour + TILE + TILE, sizeof *colour, above);
    V4 left = v4_gather(colour + TILE - 1, sizeof *colour, above),
       right = v4_gather(colour + TILE + 1, sizeof *colour, above);
    V4 level = v4_lerp(left, right, vf(0.5f)), upright = v4_lerp(up, down, vf(0.5f));
    Vf light2 = apart2(level, (V4){0});
    Mask agreed = (apart2(left, right) + apart2(up, down) <= square_f(SLOPE_TOLERANCE) * light2) &
                  (apart2(level, upright) <= square_f(SADDLE_TOLERANCE) * light2);
    V4 mean = v4_lerp(level, upright, vf(0.5f));
    v4_scatter(colour + TILE, sizeof *colour, above,
               v4_of(v3_select(agreed, v3_of(mean), v3_all(vf(0))), vf_select(agreed, mean.w, vf(0))));
    return mask_bits(~agreed) & ((1U << count) - 1);
}

void LANES_NAME(paint_chequered)(const Paint *paint, PaintWork *work, const Fragment *fragments, int count,
                                 Shader *shade) {
    if (count < FEWEST_PIXELS || !is_worth_it(paint, &paint->raster->scene->bodies[fragments->body])) {
        shade(paint, work, fragments, count);
        return;
    }
    uint32_t enclosed[TILE];
    find_enclosed(fragments, count, enclosed);
    Fragment *first = work->coverage.unsorted, later[TILE_PIXELS / 2];
    int first_count = 0, later_count = 0, left = 0;
    for (int i = 0; i < count; i++) {
        int waits = (int)(enclosed[fragments[i].pixel / TILE] >> fragments[i].pixel % TILE & 1);
        first[first_count] = later[later_count] = fragments[i];
        first_count += !waits, later_count += waits;
    }
    shade(paint, work, first, first_count);
    for (int i = 0; i < later_count; i += LANES) {
        unsigned open = fill_from_neighbours(work->colour, later + i, min_i(LANES, later_count - i));
        for (int lane = 0; lane < min_i(LANES, later_count - i); lane++)
            later[left] = later[i + lane], left += (int)(open >> lane & 1);
    }
    if (left) shade(paint, work, later, left);
}
