#include "overlay/atlas.h"

enum { MARGIN = (int)ATLAS_REACH + 2 }; /* texels round a letter */

static const float TEXELS_A_UNIT = ATLAS_SCALE / FONT_UNITS;

typedef struct {
    float x, y;
} Point;

void atlas_reserve(Atlas *atlas, Arena *arena) {
    for (int i = 0, left = 0, top = 0; i < FONT_GLYPH_COUNT; i++) {
        const Glyph *glyph = &FONT_GLYPHS[i];
        int width = (int)((float)(glyph->right - glyph->left) * TEXELS_A_UNIT) + 2 * MARGIN;
        int height = (int)((float)(glyph->top - glyph->bottom) * TEXELS_A_UNIT) + 2 * MARGIN;
        if (left + width > ATLAS_WIDTH) left = 0, top = atlas->height;
        atlas->cells[i] = (Cell){left,
                                 top,
                                 width,
                                 height,
                                 .origin_x = (float)(left + MARGIN) - (float)glyph->left * TEXELS_A_UNIT,
                                 .origin_y = (float)(top + MARGIN) + (float)glyph->top * TEXELS_A_UNIT};
        left += width;
        atlas->height = max_i(atlas->height, top + height);
    }
    /* Texels are read four at a time, and from the row below. */
    atlas->texels = ARENA_NEW(arena, float, (atlas->height + 2) * ATLAS_WIDTH);
}

static Point point_in(const Cell *cell, int point) {
    return (Point){cell->origin_x + (float)FONT_POINTS[point][0] * TEXELS_A_UNIT,
                   cell->origin_y - (float)FONT_POINTS[point][1] * TEXELS_A_UNIT};
}

/* Lowers the squared distances within reach of an edge. */
static void approach(float *texels, Point a, Point b) {
    float dx = b.x - a.x, dy = b.y - a.y, per_length2 = 1 / (dx * dx + dy * dy);
    int left = (int)(min_f(a.x, b.x) - ATLAS_REACH), right = (int)(max_f(a.x, b.x) + ATLAS_REACH);
    for (int y = (int)(min_f(a.y, b.y) - ATLAS_REACH); y <= (int)(max_f(a.y, b.y) + ATLAS_REACH); y++)
        for (int x = left; x <= right; x++) {
            float u = (float)x - a.x, v = (float)y - a.y, t = saturate_f((u * dx + v * dy) * per_length2);
            float *texel = &texels[y * ATLAS_WIDTH + x];
            *texel = min_f(*texel, square_f(u - t * dx) + square_f(v - t * dy));
        }
}

/* Turns the sign of all that lies to the right of an edge. What is turned an odd number of times is inside. */
static void cross(float *texels, Point a, Point b, int end) {
    for (int y = (int)ceilf(min_f(a.y, b.y)); (float)y < max_f(a.y, b.y); y++)
        for (int x = (int)ceilf(lerp_f(a.x, b.x, ((float)y - a.y) / (b.y - a.y))); x < end; x++)
            texels[y * ATLAS_WIDTH + x] = -texels[y * ATLAS_WIDTH + x];
}

static void trace_edges(float *texels, const Cell *cell, const Glyph *glyph, bool signs) {
    for (int i = glyph->first_point, start = i; i + 1 < glyph->first_point + glyph->point_count; i++) {
        if (i > start && FONT_POINTS[i][0] == FONT_POINTS[start][0] && FONT_POINTS[i][1] == FONT_POINTS[start][1])
            start = i + 1;
        else if (signs)
            cross(texels, point_in(cell, i), point_in(cell, i + 1), cell->left + cell->width);
        else
            approach(texels, point_in(cell, i), point_in(cell, i + 1));
    }
}

static void draw(float *texels, const Cell *cell, const Glyph *glyph) {
    for (int y = cell->top; y < cell->top + cell->height; y++)
        for (int x = cell->left; x < cell->left + cell->width; x++) texels[y * ATLAS_WIDTH + x] = square_f(ATLAS_REACH);
    trace_edges(texels, cell, glyph, false);
    for (int y = cell->top; y < cell->top + cell->height; y++)
        for (int x = cell->left; x < cell->left + cell->width; x++)
            texels[y * ATLAS_WIDTH + x] = sqrtf(texels[y * ATLAS_WIDTH + x]);
    trace_edges(texels, cell, glyph, true);
}

const Cell *atlas_cell(Atlas *atlas, const Glyph *glyph) {
    Cell *cell = &atlas->cells[glyph - FONT_GLYPHS];
    if (!cell->drawn) draw(atlas->texels, cell, glyph);
    cell->drawn = true;
    return cell;
}
