#include "master.h"

#include "band.h"
#include "sound.h"

typedef struct {
    int lines, delays[ECHO_LINES]; /* samples; primes, so that echoes do not line up */
    float feedback;                /* a trip */
    float brightness;              /* of a one-pole low-pass: 0.4 is near 4 kHz */
    float level;
} Space;

/* The room falls by 60 dB in about a quarter of a second, and the hall in a second and a half. */
static const Space ROOM = {4, {557, 839, 1201, 1583}, 0.52f, 0.4f, 0.11f};
static const Space HALL = {8, {1481, 1733, 2053, 2381, 2749, 3121, 3559, 4001}, 0.77f, 0.55f, 0.15f};

static const float VOLUME = 1.6f;             /* brings the loudest sound, heard alone, to the knee */
static const float LIMITER_KNEE = 0.6f;       /* nothing quieter is touched */
static const float LIMITER_RELEASE = 0.9998f; /* a sample: 0.1 s, several periods of the lowest tone */

/* A feedback delay network with a Householder matrix. Even lines belong to the left, odd ones to the right. */
static void add_echoes(Echoes *echoes, const Space *space, const float source[2], float sum[2]) {
    float total = 0;
    for (int i = 0; i < space->lines; i++) {
        float echo = echoes->lines[i][(echoes->head + ECHO_LINE_LENGTH - space->delays[i]) % ECHO_LINE_LENGTH];
        echoes->dulled[i] = snapped(lerp_f(echoes->dulled[i], echo, space->brightness));
        total += echoes->dulled[i];
    }
    for (int i = 0; i < space->lines; i++)
        echoes->lines[i][echoes->head] =
            source[i % 2] + space->feedback * (echoes->dulled[i] - total * (2 / (float)space->lines));
    echoes->head = (echoes->head + 1) % ECHO_LINE_LENGTH;
    for (int i = 0; i < space->lines; i++) sum[i % 2] += space->level * echoes->dulled[i];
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

void master_next(Master *master, float hall, float sample[2]) {
    sample[0] *= VOLUME;
    sample[1] *= VOLUME;
    add_echoes(&master->room, &ROOM, sample, sample);
    /* Fed from the room, the hall hears a click as a burst, and does not flutter. */
    const float *diffuse = master->room.dulled;
    float send[2] = {hall * 0.5f * (diffuse[0] - diffuse[3]), hall * 0.5f * (diffuse[1] - diffuse[2])};
    add_echoes(&master->hall, &HALL, send, sample);
    limit(master, sample);
}
