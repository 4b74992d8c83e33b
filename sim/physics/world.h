/* What every body in a toy shares. Lengths are in bear heights, and candy has a density of 1. */
#pragma once

#define GRAVITY 8.0f /* units per second squared, along -y */

enum { STEPS_PER_SECOND = 120, SUBSTEPS = 4 };

#define STEP_SECONDS (1.0f / STEPS_PER_SECOND)
#define SUBSTEP_SECONDS (STEP_SECONDS / SUBSTEPS)

static inline int steps_in(float seconds) { return (int)(seconds * STEPS_PER_SECOND + 0.5f); }
