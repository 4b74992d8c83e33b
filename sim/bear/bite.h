/* A bite: a rounded scoop with a scalloped edge of tooth marks. */
#pragma once

#include "shape.h"

typedef struct {
    Vec3 centre;
    Mat3 axes; /* a rotation; the jaws close along y, and z points into the candy */
} Bite;

/* Takes a bite out of a batch's answers, and marks its face as cut. */
LANES_DECLARE(void, bite_carve, (const Bite *bite, ShapeBatch *batch));
