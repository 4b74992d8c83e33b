/* Samples to fragments, so that a surface is shaded once a pixel however many of its triangles meet there. */
#include "lanes_maths.h"
#include "raster/raster.h"

/* Samples of one body that are further apart in depth than this many pixel widths are on different surfaces. */
static const float SURFACE_GAP = 14;

LANES_INLINE unsigned all_samples(const Coverage *tile) { return (1U << tile->grid->count) - 1; }

LANES_INLINE unsigned same_surface(const Coverage *tile, int pixel, int sample, float gap) {
    int32_t body = tile->seen[pixel][sample] >> TRIANGLE_BITS;
    float nearness = tile->nearness[pixel][sample];
    unsigned bits = 0;
    for (int k = 0; k < tile->grid->count; k += LANES) {
        Mask close = vf_abs(vf_load(tile->nearness[pixel] + k) - nearness) <= nearness * gap;
        bits |= mask_bits(close & (vi_load(tile->seen[pixel] + k) >> TRIANGLE_BITS == body)) << k;
    }
    return bits & all_samples(tile);
}

LANES_INLINE Fragment whole_pixel(const Coverage *tile, int pixel, int sample) {
    int32_t id = tile->seen[pixel][sample];
    int x = tile->column * TILE + pixel % TILE, y = tile->row * TILE + pixel / TILE;
    return (Fragment){(float)x + 0.5f,
                      (float)y + 0.5f,
                      1,
                      (uint16_t)pixel,
                      (uint16_t)(id >> TRIANGLE_BITS),
                      id & ((1 << TRIANGLE_BITS) - 1)};
}

static int split_pixel(const Coverage *tile, int pixel, float gap, Fragment *out) {
    int count = 0;
    for (unsigned left = all_samples(tile); left; count++) {
        int first = __builtin_ctz(left), x = 0, y = 0, samples = 0;
        unsigned bits =
            count == PIXEL_FRAGMENTS - 1 ? left : left & (same_surface(tile, pixel, first, gap) | 1U << first);
        left &= ~bits;
        for (; bits; bits &= bits - 1, samples++)
            x += tile->grid->x[__builtin_ctz(bits)], y += tile->grid->y[__builtin_ctz(bits)];
        out[count] = whole_pixel(tile, pixel, first);
        out[count].x += (float)x / (float)(samples * SUBPIXELS) - 0.5f;
        out[count].y += (float)y / (float)(samples * SUBPIXELS) - 0.5f;
        out[count].coverage = (float)samples / (float)tile->grid->count;
    }
    return count;
}

/* Neighbours mostly share a body, so this counts and moves them a streak at a time. */
static void sort_by_body(Coverage *tile) {
    uint16_t starts[NO_BODY + 2] = {0}, streaks[TILE_PIXELS * PIXEL_FRAGMENTS + 1];
    const Fragment *from = tile->unsorted;
    int streak_count = 0;
    for (int i = 0; i < tile->fragment_count; i++) {
        streaks[streak_count] = (uint16_t)i;
        streak_count += i == 0 || from[i].body != from[i - 1].body;
    }
    streaks[streak_count] = (uint16_t)tile->fragment_count;
    for (int i = 0; i < streak_count; i++) starts[from[streaks[i]].body + 1] += streaks[i + 1] - streaks[i];
    for (int body = 0; body < NO_BODY; body++) starts[body + 1] += starts[body];
    for (int i = 0; i < streak_count; i++) {
        uint16_t *start = &starts[from[streaks[i]].body], length = streaks[i + 1] - streaks[i];
        memcpy(tile->fragments + *start, from + streaks[i], sizeof(Fragment) * length);
        *start += length;
    }
}

void LANES_NAME(raster_resolve)(const Raster *raster, Coverage *tile) {
    int columns = min_i(raster->view.width - tile->column * TILE, TILE),
        rows = min_i(raster->view.height - tile->row * TILE, TILE);
    float gap = SURFACE_GAP * raster->view.pixel_angle;
    int count = 0;
    for (int row = 0; row < rows; row++) {
        for (int pixel = row * TILE; pixel < row * TILE + columns; pixel++) {
            if (same_surface(tile, pixel, 0, gap) == all_samples(tile))
                tile->unsorted[count++] = whole_pixel(tile, pixel, 0);
            else
                count += split_pixel(tile, pixel, gap, tile->unsorted + count);
        }
    }
    tile->fragment_count = count;
    sort_by_body(tile);
}
