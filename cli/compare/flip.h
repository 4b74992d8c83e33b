/* LDR-FLIP (Andersson et al. 2020): the error that a viewer sees when flipping between two sRGB pictures, at 67
 * pixels a degree. */
#pragma once

#include "files/picture.h"

/* Raises each of `errors`, one a pixel from 0 to 1, to the error seen when both pictures lie over the grey `ground`
 * (0 is black, 1 white). They are of one size. */
void flip_measure(const Picture *a, const Picture *b, float ground, float *errors);
