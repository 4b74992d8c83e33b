/* Names with a frame number in them: the last run of # or the last %04d in the file's own name. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *pattern; /* the caller's */
    int start, length;   /* of the part that the number replaces; the length is 0 where there is none */
    int digits;          /* at least */
} Sequence;

Sequence sequence_of(const char *pattern);

/* A lone # or a bare %d may well be a part of an ordinary name. */
static inline bool sequence_is_unmistakable(Sequence sequence) { return sequence.digits > 1; }

char *sequence_name(Sequence sequence, int frame); /* for the caller to free */

/* The lowest and highest numbers that files have; false if there is no file. */
bool sequence_find(Sequence sequence, int *first, int *last);
