/* One triangle into a tile's samples. A vector holds the samples of one pixel. */
#pragma once

#include <stddef.h>

#include "lanes_maths.h"
#include "raster/raster.h"

/* A triangle up to this many pixels each way is small: its edge functions are exact in floats, and nearly all of its
 * bounding box is worth visiting. */
enum { SMALL_TRIANGLE = 12 };

/* `depths` points into a tile's nearness. */
LANES_INLINE void cover_samples(float *depths, Mask inside, Vf nearness, Vi id) {
    int32_t *ids = (int32_t *)((char *)depths + (offsetof(Coverage, seen) - offsetof(Coverage, nearness)));
    Vf before = vf_load(depths), drawn = (Vf)((Vi)nearness & inside);
    vi_store(ids, vi_select(drawn > before, id, vi_load(ids)));
    vf_store(depths, vf_max(drawn, before));
}

/* Linear over the screen: at + x * step_x + y * step_y, for subpixels from the corner of a triangle's first pixel. */
typedef struct {
    float at[LANES], step_x[LANES], step_y[LANES];
} Ramps;

/* A lane's worth of triangles, set up together. */
typedef struct {
    Ramps edges[3], nearness;
    int32_t pixel[LANES], width[LANES], height[LANES];
    unsigned small, other; /* a bit for each lane to draw */
} Setup;

LANES_INLINE void set_ramps(Ramps *ramps, Vf at, Vf step_x, Vf step_y) {
    vf_store(ramps->at, at), vf_store(ramps->step_x, step_x), vf_store(ramps->step_y, step_y);
}

/* Not negative inside. A sample exactly on the edge belongs to the triangle only if this is its top or its left. */
LANES_INLINE void set_edge(Ramps *edge, V4 a, V4 b) {
    Vf step_x = a.y - b.y, step_y = b.x - a.x;
    Mask top_or_left = (step_x > 0.0f) | ((step_x == 0.0f) & (step_y > 0.0f));
    set_ramps(edge, vf_select(top_or_left, vf(0), vf(-1)) - a.x * step_x - a.y * step_y, step_x, step_y);
}

/* The corners are Draw's points, and go clockwise on the screen if the triangle is to be drawn. */
LANES_INLINE void set_up(Setup *setup, const Coverage *tile, V4 a, V4 b, V4 c) {
    const float to_pixels = 1.0f / SUBPIXELS, tile_x = (float)(tile->column * TILE), tile_y = (float)(tile->row * TILE);
    Vf left = vf_floor(vf_min(vf_min(a.x, b.x), c.x) * to_pixels),
       right = -vf_floor(vf_max(vf_max(a.x, b.x), c.x) * -to_pixels);
    Vf top = vf_floor(vf_min(vf_min(a.y, b.y), c.y) * to_pixels),
       bottom = -vf_floor(vf_max(vf_max(a.y, b.y), c.y) * -to_pixels);
    Mask small = (vf_max(right - left, bottom - top) <= (float)SMALL_TRIANGLE) & (a.w + b.w + c.w == 0.0f);
    left = vf_max(left, vf(tile_x)), right = vf_min(right, vf(tile_x + TILE));
    top = vf_max(top, vf(tile_y)), bottom = vf_min(bottom, vf(tile_y + TILE));
    Vf x = left * (float)SUBPIXELS, y = top * (float)SUBPIXELS;
    a.x -= x, b.x -= x, c.x -= x, a.y -= y, b.y -= y, c.y -= y;

    Vf area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x), per_area = 1.0f / vf_max(area, vf(1));
    Vf to_b = (b.z - a.z) * per_area, to_c = (c.z - a.z) * per_area;
    Vf slope_x = to_b * (c.y - a.y) + to_c * (a.y - b.y), slope_y = to_b * (a.x - c.x) + to_c * (b.x - a.x);
    set_edge(&setup->edges[0], a, b), set_edge(&setup->edges[1], b, c), set_edge(&setup->edges[2], c, a);
    set_ramps(&setup->nearness, a.z - a.x * slope_x - a.y * slope_y, slope_x, slope_y);
    vi_store(setup->pixel, vi_from((top - tile_y) * (float)TILE + (left - tile_x)));
    vi_store(setup->width, vi_from(right - left)), vi_store(setup->height, vi_from(bottom - top));
    setup->small = mask_bits(small & (area > 0.0f) & (right > left) & (bottom > top));
    setup->other = mask_bits(~small);
}

/* From one pixel of a triangle's box to another. */
typedef struct {
    Vf ramps[4];
    ptrdiff_t depths, column;
} Stride;

/* One flat loop over the box, since the end of every loop is a branch that is hard to foresee. */
LANES_INLINE void fill_small(Coverage *tile, const Setup *setup, int lane, int32_t id) {
    const Ramps *ramps[4] = {&setup->edges[0], &setup->edges[1], &setup->edges[2], &setup->nearness};
    const int width = setup->width[lane], count = width * setup->height[lane];
    Stride strides[2]; /* to the next pixel, and to the next row's first */
    strides[0].depths = SAMPLES, strides[1].depths = (ptrdiff_t)SAMPLES * (TILE + 1 - width);
    strides[0].column = -1, strides[1].column = width - 1;
    for (int k = 0; k < tile->grid->count; k += LANES) {
        Vf x = vf_from(vi_load(tile->grid->x + k)), y = vf_from(vi_load(tile->grid->y + k)), values[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            Vf step_x = vf(ramps[i]->step_x[lane]), step_y = vf(ramps[i]->step_y[lane]);
            values[i] = ramps[i]->at[lane] + x * step_x + y * step_y;
            strides[0].ramps[i] = step_x * (float)SUBPIXELS;
            strides[1].ramps[i] = step_y * (float)SUBPIXELS - strides[0].ramps[i] * (float)(width - 1);
        }
        float *depths = tile->nearness[setup->pixel[lane]] + k;
        for (ptrdiff_t left = count, to_go = width - 1; left; left--) {
            cover_samples(depths, vf_min(vf_min(values[0], values[1]), values[2]) >= 0.0f, values[3], vi(id));
            const Stride *stride = &strides[to_go == 0];
            depths += stride->depths, to_go += stride->column;
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++) values[i] += stride->ramps[i];
        }
    }
}
