#include "fade.h"

Fade fade_lasting(int steps) { return (Fade){steps, steps}; }

FadeStage fade_count_down(Fade *fade, float turn) {
    if (!fade->left) {
        fade->length = 0;
        return FADE_PLAYS;
    }
    int waiting = (int)((1 - turn) * (float)fade->length);
    fade->left--;
    return fade->left > waiting ? FADE_PLAYS : fade->left == waiting ? FADE_RESETS : FADE_WAITS;
}

float fade_progress(Fade fade, float between) { return 1 - ((float)fade.left + 1 - between) / (float)fade.length; }
