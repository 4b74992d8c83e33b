/* Turns a toy's cues into sound. The samples depend on the cues alone, not on how the output is cut into blocks.
 * Sample n sounds at n / SOUND_RATE seconds of film, and a cue starts at the sample nearest its time: nothing is
 * delayed. */
#pragma once

#include "arena.h"
#include "cue.h"

enum {
    SOUND_RATE = 48000,
    SOUND_CHANNELS = 2,
    SOUND_MAX_WAITING = 4096, /* cues that have been added and have not yet started */
    SOUND_MEMORY = 1 << 19,   /* bytes of arena that sound_create needs */
};

/* No sample is ever larger: 1 dB under full scale, which leaves a lossy encoder room to overshoot. */
#define SOUND_CEILING 0.891f

typedef struct Sound Sound;

Sound *sound_create(Arena *arena); /* NULL when the arena is full */

/* Add cues in time order, each before the block that it starts in: run the toy to a frame's end, add its cues, render
 * that frame's samples. A late cue starts with the next sample. One that finds the queue full is dropped. */
void sound_add(Sound *sound, const Cue *cue);

/* Writes the next `count` samples of each channel, as pairs of left and right. */
void sound_render(Sound *sound, float *out, int count);
