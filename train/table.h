/* A mixer's weights as the renderer takes them, and as C source. */
#pragma once

#include "pupil.h"

/* Fills `table` as ray/mixer.h lays it out. Fails if a weight does not fit. */
void table_fix(const Pupil *mixer, uint32_t *table);

/* To standard output. */
void table_print_draft(const Pupil *mixer);
void table_print_standard(const Pupil *mixer);
