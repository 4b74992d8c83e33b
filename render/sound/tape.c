#include "tape.h"

#include "band.h"

static const float SLOWING = 1 / 4800.0f;   /* share a sample: the sweep down takes about 0.1 s */
static const float QUICKENING = 1 / 480.0f; /* a landing must find full speed at once */
static const float CATCHING_UP = 1e-3f;     /* samples a sample; a head left between two would dull the sound */

static float glided(float drag, float rate) {
    float to = 1 - rate;
    return snapped(lerp_f(drag, to, to > drag ? SLOWING : QUICKENING));
}

bool tape_advance(Tape *tape, float rate, float muffling_rate) {
    tape->drag = glided(tape->drag, rate);
    tape->dullness = glided(tape->dullness, muffling_rate);
    tape->behind = tape->drag > 0 ? tape->behind + tape->drag : max_f(tape->behind - CATCHING_UP, 0);
    if (tape->behind >= 1) {
        tape->behind -= 1;
        return false;
    }
    tape->last[0] = tape->newest[0];
    tape->last[1] = tape->newest[1];
    return true;
}

/* Two poles at the cube of the rate: near 1 kHz at half. */
void tape_read(Tape *tape, float sample[2]) {
    float rate = 1 - tape->dullness, opening = rate * rate * rate;
    for (int side = 0; side < 2; side++) {
        float x = lerp_f(tape->newest[side], tape->last[side], tape->behind);
        for (float *pole = tape->muffled[side]; pole < tape->muffled[side] + 2; pole++)
            x = *pole = tape->dullness > 0 ? snapped(lerp_f(*pole, x, opening)) : x;
        sample[side] = x;
    }
}
