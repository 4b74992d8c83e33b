/* A mixer's weights as C source, on standard output. */
#pragma once

#include "pupil.h"

void table_print_draft(const Pupil *mixer);
void table_print_standard(const Pupil *mixer); /* in fixed point; fails if a weight does not fit */
