/* What the big bear's mixers have learnt of its shape. One cone cannot tell that it is in an ear, or that an arm stands
 * between it and a lamp. So a grid over the bear's rest space holds more clues, which are read at both ends of the
 * cone's first run and so ride the jelly. The lamps turn with the camera, so the grid is a blend of pages that are kept
 * for different views. Nobody chose what a hint means: train/ finds them along with the mixers' weights. */
#pragma once

#include <stdint.h>

#include "camera.h"

enum { HINT_COLUMNS = 8, HINT_ROWS = 13, HINT_LAYERS = 7, HINT_NODES = HINT_COLUMNS * HINT_ROWS * HINT_LAYERS };
enum { HINT_ENDS = 2, HINTS_AN_END = 8, HINT_CLUES = HINT_ENDS * HINTS_AN_END, HINT_VALUES = HINT_NODES * HINT_CLUES };

/* The grid's outer nodes, in rest space. */
#define HINT_BOX ((Box){{-0.3f, 0, -0.24f}, {0.3f, 1, 0.26f}})

/* One page serves every view. The others are evenly spaced round the bear, and from its level to above it. */
enum { HINT_AZIMUTHS = 12, HINT_ELEVATIONS = 4, HINT_PAGES = 1 + HINT_AZIMUTHS + HINT_ELEVATIONS };

enum { HINT_STEPS = 64 }; /* of the table's whole numbers, that make 1 */

extern const int8_t HINT_TABLE[HINT_PAGES][HINT_VALUES]; /* written by scripts/train-mixer */

/* By end, layer, row, column and hint. */
typedef struct {
    _Alignas(Vec4) float values[HINT_VALUES];
} Hints;

enum { BLENDED_PAGES = 5 };
typedef struct {
    int pages[BLENDED_PAGES];
    float shares[BLENDED_PAGES];
} HintBlend;

HintBlend hints_blend(const Camera *camera);

void hints_for_view(Hints *hints, const Camera *camera);
