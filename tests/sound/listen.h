/* Plays cues into `heard`, and measures it. Places are in samples. */
#pragma once

#include "sound/sound.h"

enum { LENGTH = 6 * SOUND_RATE, STEP = SOUND_RATE / 120, MAX_CUES = 80000, MS = SOUND_RATE / 1000 };

extern float heard[LENGTH][SOUND_CHANNELS];
extern Cue script[MAX_CUES];

/* As a host does: each block's cues, then its samples. */
void play_in_blocks(const Cue *cues, int count, int block);
void play(Cue cue);
Cue cue_of(CueKind kind);

/* Fills `script` with `each_step` cues of each kind from `first` to `last`, at every step of two seconds. */
int write_storm(CueKind first, CueKind last, int each_step);

float peak(int from, int to);
double level(int channel, int from, int to);
int first_louder_than(float floor);
int last_louder_than(float floor);
double pitch(int from); /* the frequency of the strongest resonance up to 1 kHz, until the first second's end */
