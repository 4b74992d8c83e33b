/* A shoot written as one PNG or EXR file an item. Each is stamped with its settings and its time. */
#pragma once

#include "files/sequence.h"
#include "film/format.h"
#include "film/shoot.h"

typedef struct {
    Shoot *shoot;
    const Format *format;
    Sequence names;
    uint64_t key;
} Stills;

/* Takes from the timeline every item whose file is whole and has the right stamp. */
void stills_skip_existing(Stills *stills);
Sink stills_sink(Stills *stills);

/* Whether both files have a stamp, and of different settings. */
bool stamps_disagree(const char *a, const char *b);
