/* What each kind of cue sounds like. */
#pragma once

#include "cue.h"
#include "voice.h"

typedef struct {
    const Layer *layers;
    int layer_count;    /* 0 for a silent cue */
    float tone_octaves; /* how far the pitch moves as the cue's tone goes from 0 to 1; the layers are given at 0.5 */
    float scatter;      /* each sounding is up to this many octaves off, either way */
    float gap;          /* seconds; cues that come sooner than about this after a sounding merge into the next */
    float crowd;        /* share of its power that the weaker of two merged cues keeps */
} Patch;

const Patch *patch_for(CueKind kind);
