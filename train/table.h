/* A mixer's weights as the renderer takes them, and as C source. */
#pragma once

#include "pupil.h"

/* Fills `table` as network_table.h lays it out. Fails if a weight does not fit. */
void table_fix(const Pupil *mixer, uint32_t *table);

/* To standard output, as the array `name` that `header` declares. Each mixer has a row of it. Any hints follow. */
void table_print(const Panel *mixers, const char *header, const char *name);
