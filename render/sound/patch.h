/* What each kind of cue sounds like. */
#pragma once

#include "cue.h"
#include "voice.h"

/* One stroke of a phrase. */
typedef struct {
    float at; /* seconds from the cue */
    float strength, tone;
} Stroke;

typedef struct {
    const Layer *layers;
    int layer_count;       /* 0 for a silent cue */
    const Stroke *strokes; /* if there are any, the layers are struck at each of these in place of once */
    int stroke_count;
    float tone_octaves; /* how far the pitch moves as the cue's tone goes from 0 to 1; the layers are given at 0.5 */
    float strength_octaves; /* likewise for its strength; the layers are given at 1 */
    float scatter;          /* each sounding is up to this many octaves off, either way */
    float gap;              /* seconds; cues that come sooner than about this after a sounding merge into the next */
    float heap;             /* share of its power that the weaker of two merged cues keeps */
} Patch;

const Patch *patch_for(CueKind kind);
