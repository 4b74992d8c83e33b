/* One layer of a sound, as a recipe and as it plays: a gliding tone or a band of noise under an envelope. */
#pragma once

#include <stdbool.h>

#include "band.h"

typedef struct {
    float level;         /* at the envelope's peak */
    float hz, hz_to;     /* where the pitch starts, and where it tends to... */
    float glide;         /* ...with this time constant; 0 keeps it at `hz` */
    float q;             /* above 0 the layer is noise, in a band this sharp; 0 is a tone */
    float overtones;     /* a tone's index of phase modulation at the peak, in radians: it dulls as it fades */
    float at;            /* seconds from the cue to the layer's start */
    float attack, hold;  /* seconds */
    float decay;         /* time constant, in seconds */
    float flutter_hz;    /* a vibrato and tremolo... */
    float flutter_pitch; /* ...by this share of the pitch... */
    float flutter_level; /* ...and this share of the level */
    int repeats;         /* further strikes, each fainter and at its own pitch and place... */
    float every;         /* ...about this many seconds apart */
    float side;          /* moves it left or right of its cue */
} Layer;

/* How one strike of a layer departs from its recipe. */
typedef struct {
    float gain, pitch; /* factors */
    float stretch;     /* multiplies every length of time */
    float delay;       /* seconds, before the stretch */
    float pan;         /* -1 to 1 */
} Strike;

/* Pitches are in turns a sample, and times in samples. */
typedef struct {
    const Layer *layer;
    int age; /* negative until it starts */
    int attack, decay_from;
    float gain, left, right;
    float envelope, fall;
    float pitch_to, pitch_gap, glide;
    float phase, flutter_phase, flutter_pitch;
    Band band;
    Random noise;
    bool damped;
} Voice;

Voice voice_start(const Layer *layer, Strike strike, Random noise);

/* Adds the next sample to a left and a right. Returns false when that was the last. */
bool voice_next(Voice *voice, float sum[2]);

/* Ends it within a few milliseconds, with no click. */
void voice_damp(Voice *voice);

/* The peak that it has yet to reach. */
static inline float voice_loudness(const Voice *voice) { return voice->gain * voice->envelope; }
