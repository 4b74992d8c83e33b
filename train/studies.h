/* The scenes that the mixer learns from. A study is a small square of a random view, and its number is all of it. */
#pragma once

#include "render.h"

/* Those after the usual ones have sugar and users' colours about half of the time. The steep ones, which come next, are
 * seen mostly from above; a third are dressed in that way, and more are of the bag. Then come those in users'
 * colours, of which half are steep and half in sugar. The close ones are parts of large pictures, late enough for
 * many small bears; half are steep. The crowded ones, which end the bears', are close too: deep heaps and full bags,
 * some in dark rooms. So are sumo's, which are of its demo and its show by turns. The last are of the bears' sets, of
 * every sort and from further off, and their truths leave out the candy. */
enum {
    USUAL_STUDIES = 1600,
    FIRST_STEEP_STUDY = 2200,
    FIRST_COLOURED_STUDY = 3200,
    FIRST_CLOSE_STUDY = 3900,
    FIRST_CROWDED_STUDY = 5300,
    FIRST_SUMO_STUDY = 5900,
    FIRST_SET_STUDY = 6700,
    STUDIES = 8300
};

static inline bool study_is_of_set(int number) { return number >= FIRST_SET_STUDY; }
static inline bool study_is_of_sumo(int number) { return number >= FIRST_SUMO_STUDY && !study_is_of_set(number); }

bool study_is_of_bag(int number);

enum { STUDY_SIDE = 128, STUDY_PIXELS = STUDY_SIDE * STUDY_SIDE };

/* It is sharp and still, so that only shading sets a rung apart from truth. */
typedef struct {
    int number;
    float speckle; /* the width of its truth's noise, in pixels */
    Frame frame;
    Arena arena; /* holds the frame's models */
} Study;

Study *study_create(int number);
void study_free(Study *study);

/* For one thread. */
RenderDef study_def(const Study *study, Quality quality);

/* Linear light, one a pixel, which the caller frees. */
Vec4 *study_render(const Study *study, const RenderDef *def);

/* The same by the path tracer, which takes seconds, and so is kept in `folder`. */
Vec4 *study_truth(const Study *study, const char *folder);
