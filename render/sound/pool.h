/* The voices that are playing, and who gives way when there are too many. */
#pragma once

#include "voice.h"

enum { MAX_VOICES = 64 };

/* All zeros is empty. */
typedef struct {
    Voice voices[MAX_VOICES];
    uint32_t sounds[MAX_VOICES]; /* which sound each voice is a layer of */
    int count;
    uint32_t newest;
} Pool;

/* The voices added from now on are one sound. If `most` are playing already, the faintest is damped. */
void pool_begin_sound(Pool *pool, int most);

/* When all voices are busy the faintest gives way, which may be the newcomer. */
void pool_add(Pool *pool, Voice voice);

/* Writes the next left and right. */
void pool_next(Pool *pool, float sample[2]);
