/* The countdown of a `fade` that hides a toy's reset: the picture goes, the opening scene comes back unseen, and it
 * waits there while the picture returns. */
#pragma once

#include <stdint.h>

/* In steps, and all zero when there is none. It has no padding, so it can be hashed. */
typedef struct {
    int32_t left, length;
} Fade;

typedef enum {
    FADE_PLAYS,  /* there is no fade, or the picture is still going */
    FADE_RESETS, /* in this step the opening scene comes back */
    FADE_WAITS
} FadeStage;

Fade fade_lasting(int steps);
/* `turn` is the share of the fade that comes before the reset. */
FadeStage fade_count_down(Fade *fade, float turn);
/* 0 to 1, at `between` of the way from the step before to this one. For a fade that has a length. */
float fade_progress(Fade fade, float between);
