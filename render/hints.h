/* What the big bear's mixers have learnt of its shape. One ray cannot tell that it is in an ear, or that an arm stands
 * between it and a lamp. So a grid over the bear's rest space holds more clues, which ride the jelly. The lamps turn
 * with the camera, so the grid is a blend of pages that are kept for different views. Nobody chose what a hint means:
 * train/ finds them along with the mixers' weights. */
#pragma once

#include <stdint.h>

#include "camera.h"
#include "shade/hint_grid.h"

enum { HINT_NODES = HINT_COLUMNS * HINT_ROWS * HINT_LAYERS, HINT_VALUES = HINT_NODES * HINTS_A_NODE };

/* One page serves every view. The others are evenly spaced round the bear, and from its level to above it. */
enum { HINT_AZIMUTHS = 12, HINT_ELEVATIONS = 4, HINT_PAGES = 1 + HINT_AZIMUTHS + HINT_ELEVATIONS };

enum { HINT_STEPS = 64 }; /* of a book's whole numbers, that make 1 */

enum { HINTED_MIXERS = 2 }; /* a rung's first: the big bear's, bare and in sugar */

/* One grid's pages. */
typedef struct {
    int8_t pages[HINT_PAGES][HINT_VALUES];
} HintBook;

/* The first four of each node, by layer, row and column, and then the next four. */
typedef struct {
    _Alignas(Vec4) float values[HINT_VALUES];
} Hints;

enum { BLENDED_PAGES = 5 };
typedef struct {
    int pages[BLENDED_PAGES];
    float shares[BLENDED_PAGES];
} HintBlend;

HintBlend hints_blend(const Camera *camera);

void hints_for_view(Hints *hints, const HintBook *book, const Camera *camera);
