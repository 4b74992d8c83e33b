/* Mixers of any shape, while they learn. */
#pragma once

#include "network_table.h"
#include "ray/mixer.h"

enum { TRAINER_THREADS = 2 };

/* Standard's is the larger. */
enum { MOST_CLUES = MIXER_CLUES, MOST_WIDTH = NETWORK_WIDEST, MOST_TERMS = MIXER_TERMS, PUPIL_LAYERS = 3 };

typedef struct {
    NetworkShape shape;
    float weights[NETWORK_WEIGHTS(MOST_CLUES, MOST_WIDTH, MOST_TERMS)];
} Pupil;

typedef struct {
    NetworkShape shape;
    int mixers;
    int grids; /* of hints. They are the last clues of the mixers that have them. */
    int steps;
    float together; /* for this share of the steps, all of them learn as one */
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
