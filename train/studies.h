/* The scenes that the mixer learns from. A study is a small square of a random view, and its number is all of it. */
#pragma once

#include "render.h"
#include "series.h"

static inline bool study_is_of_set(int number) { return series_of(number)->teaches & (TEACHES_SET | TEACHES_SUMO_SET); }
static inline bool study_is_of_sumo(int number) {
    return series_of(number)->teaches & (TEACHES_SUMO | TEACHES_SUMO_SET);
}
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
