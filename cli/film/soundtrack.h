/* A performance's sound, on its way from the thread that simulates to the one that encodes. */
#pragma once

#include "player.h"
#include "sound/sound.h"

typedef struct Soundtrack Soundtrack;

/* It keeps what sounds from `start` seconds on. */
Soundtrack *soundtrack_create(double start);
void soundtrack_free(Soundtrack *soundtrack); /* which may be NULL */

/* For PlayerDef.on_cue. */
void soundtrack_hear(void *soundtrack, const Cue *cue);

/* Plays forwards to `seconds`, and queues the samples before then. */
void soundtrack_follow(Soundtrack *soundtrack, Player *player, double seconds);

/* Takes up to `count` pairs of left and right from the queue, and returns how many. */
int soundtrack_take(Soundtrack *soundtrack, float *pairs, int count);
