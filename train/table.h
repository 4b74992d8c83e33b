/* A mixer's weights as the renderer takes them, and as C source. */
#pragma once

#include "pupil.h"

/* Fills `table` as network_table.h lays it out. Fails if a weight does not fit. */
void table_fix(const Pupil *mixer, uint32_t *table);

/* To standard output, as the arrays MIXERS and HINTS, with `prefix`, that `header` declares. */
void table_print(const Panel *mixers, const char *header, const char *prefix);

/* A printed table, once it is compiled. */
typedef struct {
    const void *mixers;
    const HintBook *books; /* one for each of its course's grids */
} Taught;

/* Moves the weights and hints this share of the way to a table's. `mixers` comes with its course. */
void table_approach(Panel *mixers, Taught taught, float share);
