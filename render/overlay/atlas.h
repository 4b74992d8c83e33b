/* The letters as signed distances, in texels and negative inside. A letter is drawn into it when it is first wanted. */
#pragma once

#include <stdbool.h>

#include "arena.h"
#include "font.h"

typedef struct Blot Blot;
typedef struct Print Print;
typedef struct Drag Drag;
#include "vec.h"

#include "overlay/shapes.h"

typedef struct {
    int left, top, width, height; /* in the atlas */
    float origin_x, origin_y;     /* where the letter's own origin lies, counting texels' centres as whole numbers */
    bool drawn;
} Cell;

typedef struct {
    Cell cells[MAX_GLYPHS];
    int height;
    float *texels; /* ATLAS_WIDTH a row, from the top */
} Atlas;

void atlas_reserve(Atlas *atlas, Arena *arena);
const Cell *atlas_cell(Atlas *atlas, const Glyph *glyph);
