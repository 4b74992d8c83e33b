/* Slow motion for sounds that are already playing: they pass over a tape that can run slow, and then a low-pass. At
 * full speed it changes nothing. */
#pragma once

#include <stdbool.h>

/* All zeros is full speed. */
typedef struct {
    float drag, dullness;     /* 1 less the tape's rate, and 1 less the rate that sets the low-pass */
    float behind;             /* how far the head trails the newest sample, from 0 to 1 */
    float newest[2], last[2]; /* the source writes `newest` */
    float muffled[2][2];
} Tape;

/* Moves on by a sample of output, while the two rates glide to these. True if `newest` now needs a sample. */
bool tape_advance(Tape *tape, float rate, float muffling_rate);

void tape_read(Tape *tape, float sample[2]);
