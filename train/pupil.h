/* Mixers of any shape, while they learn. */
#pragma once

#include "network_table.h"
#include "paint/set_mixer.h"
#include "ray/mixer.h"
#include "render.h"

enum { TRAINER_THREADS = 2 };

/* The crowds' is the largest. */
enum { MOST_CLUES = MIXER_CLUES, MOST_WIDTH = NETWORK_WIDEST, MOST_TERMS = CROWD_TERMS, PUPIL_LAYERS = 3 };

typedef struct {
    NetworkShape shape;
    float weights[NETWORK_WEIGHTS(MOST_CLUES, MOST_WIDTH, MOST_TERMS)];
} Pupil;

/* How a target is made from a rough truth. */
typedef struct {
    float blur; /* in pixels */
    float gain; /* the tone map flattens bright noise more than it deepens dark noise, so what is left looks dim */
} Denoising;

/* The mixers of one table, and how they are taught. */
typedef struct {
    Quality rung; /* draft or standard */
    NetworkShape shape;
    int first, mixers; /* among the rung's */
    int grids;         /* of hints. They are the last clues of the mixers that have them. */
    Denoising denoising;
    int steps;
    float pace;     /* of the descent, against a first training's */
    float together; /* for this share of the steps, all of them learn as one */
    bool of_set;    /* they weigh the props' light, and not the candy's */
} Course;

static inline int first_hint(const Course *course) { return course->shape.clues - course->grids * HINTS_A_NODE; }

/* A rung's mixers. */
typedef struct {
    Course course;
    Pupil pupils[HUNCH_MIXERS];
    Hints pages[RUN_ENDS][HINT_PAGES];
} Panel;

/* How one lesson's error moves with each weight, and with each of the hints that it blends from the pages. */
typedef struct {
    Pupil pupils[HUNCH_MIXERS];
    HintBlend blend;
    Hints hints[RUN_ENDS];
} Slopes;

typedef struct {
    int first; /* weight */
    int inputs, outputs;
} PupilLayer;

static inline PupilLayer pupil_layer(NetworkShape shape, int layer) {
    if (layer == 0) return (PupilLayer){0, shape.clues, shape.width};
    return (PupilLayer){(shape.clues + 1 + (layer - 1) * (shape.width + 1)) * shape.width, shape.width,
                        layer == 1 ? shape.width : shape.terms};
}
