/* A lesson is one tile of a study: all that is needed to paint its candy, or its props, again with another mixer, and
 * what it should then look like. */
#pragma once

#include "network_table.h"
#include "paint/paint.h"
#include "pupil.h"
#include "studies.h"

enum { STUDY_COLUMNS = STUDY_SIDE / TILE, STUDY_TILES = STUDY_COLUMNS * STUDY_COLUMNS };
enum { MOST_GROUPS = TILE_FRAGMENTS / 4 + MAX_INSTANCES }; /* in the narrowest lanes */

/* Three values for each pixel of a tile. */
typedef struct {
    float planes[3][TILE_PIXELS];
} Swatch;

typedef struct {
    Swatch guide, pass;           /* as in CandyTile */
    Swatch picture, target;       /* linear light, unmixed and as the path tracer has it */
    int16_t cone_of[TILE_PIXELS]; /* as in PaintWork */
    float softening;
    int pixels; /* that the course's mixers weigh */
    int groups; /* of cones, one a lane */
    HintBlend blend;
    /* Each group's rows of lanes, as packing.h keeps them: its clues, three for each term, and four for the light that
     * is in `picture`. In place of hints it has the points at which they are read. */
    uint32_t *rows;
    uint8_t mixer_of[MOST_GROUPS]; /* which of its course's mixers weighs each group */
} Lesson;

/* A group's words, for each lane. */
static inline int lesson_words(NetworkShape shape) { return (shape.clues + 3 * shape.terms + 4) / 2; }

enum { MOST_LESSONS = 2 * STUDY_TILES };

/* Adds up to MOST_LESSONS lessons, which the caller frees, and returns how many. Truths are kept in `folder`. */
int lessons_of_study(int number, const Course *course, const char *folder, Lesson **lessons);

void lesson_free(Lesson *lesson);
