/* The shaders, and how they add a vector of fragments to a tile. */
#pragma once

#include "paint/paint.h"
#include "raster/surface.h"

static inline const Body *body_of(const Paint *paint, const Fragment *fragment) {
    return &paint->raster->scene->bodies[fragment->body];
}

static inline const Finish *finish_of(const Paint *paint, const Fragment *fragment) {
    return &paint->shading->finishes[body_of(paint, fragment)->instance->material];
}

/* Adds a value to each fragment's pixel, by its coverage. */
LANES_INLINE void batch_add(const Batch *batch, Vec4 *colour, V3 light, Vf fourth) {
    Row rows[LANES];
    v4_store_rows(rows, v4_of(v3_scale(light, batch->coverage), fourth * batch->coverage));
    for (int lane = 0; lane < batch->count; lane++) *(Row *)&colour[batch->fragments[lane].pixel] += rows[lane];
}

/* The same for a picture with its set. A pixel is as much in focus as its nearest surface. */
LANES_INLINE void batch_add_near(const Batch *batch, Vec4 *colour, V3 light) {
    batch_add(batch, colour, light, vf(0));
    Vf nearness = 1.0f / batch->depth;
    for (int lane = 0; lane < batch->count; lane++) {
        float *nearest = &colour[batch->fragments[lane].pixel].w;
        *nearest = max_f(*nearest, nearness[lane]);
    }
}

/* For a body that a cut-out may keep, where the fourth channel is its coverage. */
LANES_INLINE void batch_add_solid(const Batch *batch, const Paint *paint, PaintWork *work, V3 light) {
    if (paint->def->background == BACKGROUND_SET)
        batch_add_near(batch, work->colour, light);
    else
        batch_add(batch, work->colour, light, vf(1));
}

/* Each shades a run of one body's fragments into the tile. */
void LANES_NAME(paint_candy)(const Paint *paint, PaintWork *work, const Fragment *fragments, int count);
void LANES_NAME(paint_prop)(const Paint *paint, PaintWork *work, const Fragment *fragments, int count);
void LANES_NAME(paint_matte)(const Paint *paint, PaintWork *work, const Fragment *fragments, int count);
void LANES_NAME(paint_pass)(const Paint *paint, PaintWork *work, const Fragment *fragments, int count);

/* Runs one of those, on fewer of the fragments where a draft can spare some. */
typedef void Shader(const Paint *paint, PaintWork *work, const Fragment *fragments, int count);
void LANES_NAME(paint_chequered)(const Paint *paint, PaintWork *work, const Fragment *fragments, int count,
                                 Shader *shade);
