#include "master.h"

#include "maths.h"
#include "sound.h"

static const int ROOM_DELAYS[ROOM_LINES] = {557, 839, 1201, 1583}; /* samples; primes, so that echoes do not line up */
static const float ROOM_FEEDBACK = 0.52f;                          /* a trip: 60 dB in about a quarter of a second */
static const float ROOM_BRIGHTNESS = 0.4f;                         /* a one-pole low-pass near 4 kHz */
static const float ROOM_LEVEL = 0.11f;
static const float INAUDIBLE = 1e-7f; /* snapped to zero, so that silence is exact and no denormal arises */

static const float VOLUME = 1.6f;             /* brings the loudest sound, heard alone, to the knee */
static const float LIMITER_KNEE = 0.6f;       /* nothing quieter is touched */
static const float LIMITER_RELEASE = 0.9998f; /* a sample: 0.1 s, several periods of the lowest tone */

static float snapped(float x) { return fabsf(x) < INAUDIBLE ? 0 : x; }

/* A feedback delay network with a Householder matrix. Even lines belong to the left, odd ones to the right. */
static void add_room(Master *master, float sample[2]) {
    float total = 0;
    for (int i = 0; i < ROOM_LINES; i++) {
        float echo = master->lines[i][(master->head + ROOM_LINE_LENGTH - ROOM_DELAYS[i]) % ROOM_LINE_LENGTH];
        master->dulled[i] = snapped(lerp_f(master->dulled[i], echo, ROOM_BRIGHTNESS));
        total += master->dulled[i];
    }
    for (int i = 0; i < ROOM_LINES; i++)
        master->lines[i][master->head] =
            sample[i % 2] + ROOM_FEEDBACK * (master->dulled[i] - total * (2.0f / ROOM_LINES));
    master->head = (master->head + 1) % ROOM_LINE_LENGTH;
    for (int i = 0; i < ROOM_LINES; i++) sample[i % 2] += ROOM_LEVEL * master->dulled[i];
}

/* Peaks over the knee are bent towards the ceiling, which they never reach. Both channels take the same gain. */
static void limit(Master *master, float sample[2]) {
    master->peak = max_f(snapped(master->peak * LIMITER_RELEASE), max_f(fabsf(sample[0]), fabsf(sample[1])));
    if (master->peak <= LIMITER_KNEE) return;
    float room = SOUND_CEILING - LIMITER_KNEE, over = master->peak - LIMITER_KNEE;
    float gain = (LIMITER_KNEE + room * over / (room + over)) / master->peak;
    sample[0] *= gain;
    sample[1] *= gain;
}

void master_next(Master *master, float sample[2]) {
    sample[0] *= VOLUME;
    sample[1] *= VOLUME;
    add_room(master, sample);
    limit(master, sample);
}
