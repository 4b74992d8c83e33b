/* The picture in linear light, before it is developed: four planes, padded to whole tiles. */
#pragma once

#include <stddef.h>

#include "arena.h"
#include "raster/raster.h"

typedef struct {
    /* Red, green, blue, and then the nearness (1 / depth) of a picture with its set, or else the coverage. */
    float *planes[4];
    int width, height, columns, rows; /* in pixels, and in tiles */
} Canvas;

static inline size_t canvas_index(const Canvas *canvas, int x, int y) { return (size_t)y * canvas->columns * TILE + x; }

static inline void canvas_resize(Canvas *canvas, int width, int height) {
    canvas->width = width, canvas->columns = (width + TILE - 1) / TILE;
    canvas->height = height, canvas->rows = (height + TILE - 1) / TILE;
}

static inline Canvas canvas_reserve(Arena *arena, int width, int height) {
    Canvas canvas;
    canvas_resize(&canvas, width, height);
    for (int i = 0; i < 4; i++)
        canvas.planes[i] = ARENA_NEW(arena, float, canvas_index(&canvas, 0, canvas.rows * TILE));
    return canvas;
}
