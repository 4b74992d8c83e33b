/* The velocity half of a figure's step. */
#pragma once

#include "physics/figure.h"

/* Gives every link its velocity and spin for the step, and lists the ground's touches. */
void figure_solve(Figure *figure, const Mound *ground);
