/* In a small picture a pixel holds a small bear's whole limb, or several of the tray's highlights, and one shading
 * cannot stand for them. So such a picture is painted a whole number of times larger, and then averaged. */
#pragma once

#include "post/canvas.h"

enum { ENLARGED_TILES = 20 * 20 }; /* the most that are painted for it, which bounds the cost */

/* From 1, for a picture that is large enough. */
int reduce_factor(int width, int height);

/* Each pixel of `small` becomes the mean of the square of `large`'s that it covers. */
void reduce_canvas(const Canvas *large, const Canvas *small, int threads);
