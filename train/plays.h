/* What people do with the bear that its demo does not, as random takes for the studies. */
#pragma once

#include "random.h"

typedef enum { PLAY_NONE, PLAY_BITTEN, PLAY_GROWN, PLAY_PULLED, PLAY_SHAKEN, PLAY_TIPPED } Play;

typedef struct {
    char *text;    /* the caller frees it */
    float seconds; /* a moment that shows the play */
} Performance;

Performance play_perform(Play play, Random *random);
