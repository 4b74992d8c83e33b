/* Studies come in series, each a run of numbers that gives weight to some hard case. A new series goes at the end, so
 * that the others keep their numbers, and so their truths. */
#pragma once

#include <stdbool.h>

/* What a series teaches. A set's truths leave out the candy. */
typedef enum { TEACHES_BEARS = 1, TEACHES_CROWD = 2, TEACHES_SUMO = 4, TEACHES_SET = 8, TEACHES_SUMO_SET = 16 } Teaches;

typedef struct {
    int first; /* study */
    Teaches teaches;
    int steep;     /* one study in this many is seen mostly from above; 0 for none */
    int dressed;   /* and one in this many has sugar and users' colours about half of the time */
    int crowded;   /* this many in seven are deep heaps and full bags, some in dark rooms */
    bool coloured; /* all are in users' colours, and half in sugar */
    bool jars;     /* a few are of the jar */
    bool close;    /* they are parts of large pictures, late enough for many small bears */
    bool played;   /* they are of what the demos lack: see plays.h */
} Series;

enum {
    FIRST_CROWDED_STUDY = 5300,
    FIRST_SUMO_STUDY = 5900,
    FIRST_SET_STUDY = 6700,
    FIRST_SUMO_SET_STUDY = 9600,
    STUDIES = 10500
};

const Series *series_of(int study);
