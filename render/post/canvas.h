/* The picture in linear light, before it is developed: four planes, padded to whole tiles. */
#pragma once

#include <stddef.h>

#include "arena.h"
#include "raster/raster.h"

enum { CANVAS_PLANES = 4 };

typedef struct {
    /* Red, green, blue, and then the nearness (1 / depth) of a picture with its set, or else the coverage. */
    float *planes[CANVAS_PLANES];
    int width, height, columns, rows; /* in pixels, and in tiles */
} Canvas;

static inline size_t canvas_index(const Canvas *canvas, int x, int y) { return (size_t)y * canvas->columns * TILE + x; }

static inline void canvas_resize(Canvas *canvas, int width, int height) {
    canvas->width = width, canvas->columns = (width + TILE - 1) / TILE;
    canvas->height = height, canvas->rows = (height + TILE - 1) / TILE;
}

static inline int canvas_tiles(int width, int height) {
    return (width + TILE - 1) / TILE * ((height + TILE - 1) / TILE);
}

/* It may then be resized to any shape of that many tiles. */
static inline Canvas canvas_reserve(Arena *arena, int tiles) {
    Canvas canvas = {0};
    for (int i = 0; i < CANVAS_PLANES; i++) canvas.planes[i] = ARENA_NEW(arena, float, (size_t)tiles *TILE_PIXELS);
    return canvas;
}
