/* The scenes that the mixer learns from. A study is a small square of a random view, and its number is all of it. */
#pragma once

#include "render.h"

/* Those after the usual ones have sugar and users' colours about half of the time. The steep ones, which come next, are
 * seen mostly from above; a third are dressed in that way, and more are of the bag. Last come those in users'
 * colours, of which half are steep and half in sugar. */
enum { USUAL_STUDIES = 1600, FIRST_STEEP_STUDY = 2200, FIRST_COLOURED_STUDY = 3200, STUDIES = 3900 };

enum { STUDY_SIDE = 128, STUDY_PIXELS = STUDY_SIDE * STUDY_SIDE };
enum { TRAINER_THREADS = 2 };

RenderDef study_def(int number, Quality quality);

/* Linear light, one a pixel, into `light`. */
void study_render(int number, const RenderDef *def, Vec4 *light);

/* The same by the path tracer, which takes seconds, and so is kept in `folder`. */
void study_truth(int number, const char *folder, Vec4 *light);
