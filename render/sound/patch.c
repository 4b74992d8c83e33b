#include "patch.h"

/* Low tones all carry overtones, since a phone's speaker has nothing under 300 Hz. */

// clang-format off

/* A squelch: the body gives, the wet skin closes on the finger, and a few bubbles escape. A bubble's pitch rises. */
static const Layer POKE[] = {
    {.level = 0.42f, .hz = 250, .hz_to = 105, .glide = 0.035f, .overtones = 1.3f, .attack = 0.004f, .decay = 0.05f},
    {.level = 0.26f, .hz = 2100, .hz_to = 480, .glide = 0.04f, .q = 6, .attack = 0.006f, .decay = 0.042f,
     .flutter_hz = 62, .flutter_pitch = 0.2f, .flutter_level = 0.75f},
    {.level = 0.09f, .hz = 520, .hz_to = 1300, .glide = 0.025f, .at = 0.03f, .attack = 0.002f, .decay = 0.009f,
     .repeats = 3, .every = 0.027f},
};

/* One "wub". They follow each other for as long as the jelly moves. */
static const Layer WOBBLE[] = {
    {.level = 0.16f, .hz = 98, .hz_to = 66, .glide = 0.16f, .overtones = 2.8f, .attack = 0.075f, .decay = 0.055f},
};

/* A brass shutter: two knocks, and the two lowest modes of a small plate. */
static const Layer SPOUT[] = {
    {.level = 0.26f, .hz = 2300, .q = 1.6f, .attack = 0.0003f, .decay = 0.004f, .repeats = 1, .every = 0.045f},
    {.level = 0.2f, .hz = 520, .hz_to = 380, .glide = 0.01f, .overtones = 1, .attack = 0.0005f, .decay = 0.012f},
    {.level = 0.06f, .hz = 1870, .attack = 0.0005f, .decay = 0.05f},
    {.level = 0.035f, .hz = 3240, .attack = 0.0005f, .decay = 0.035f},
};

/* A sweet knocks against the glass on its way out. */
static const Layer POUR[] = {
    {.level = 0.15f, .hz = 4300, .q = 5, .attack = 0.0003f, .decay = 0.0025f},
    {.level = 0.09f, .hz = 2900, .attack = 0.0003f, .decay = 0.007f},
};

/* "Pap" */
static const Layer SOFT_HIT[] = {
    {.level = 0.32f, .hz = 560, .hz_to = 270, .glide = 0.009f, .overtones = 0.6f, .attack = 0.0012f, .decay = 0.014f},
    {.level = 0.11f, .hz = 1300, .q = 1.4f, .attack = 0.0006f, .decay = 0.004f},
};

/* Something soft on glazed clay: a click, a small dull body, and a trace of the tray's ring. */
static const Layer HARD_HIT[] = {
    {.level = 0.28f, .hz = 3000, .q = 2.5f, .attack = 0.0002f, .decay = 0.0018f},
    {.level = 0.27f, .hz = 1250, .hz_to = 880, .glide = 0.004f, .attack = 0.0004f, .decay = 0.0045f},
    {.level = 0.016f, .hz = 2350, .attack = 0.0004f, .decay = 0.014f},
};

/* The tray thumps the table and chatters to rest. The sweets on it add their own ticks. */
static const Layer SHAKE[] = {
    {.level = 0.42f, .hz = 150, .hz_to = 72, .glide = 0.025f, .overtones = 1.8f, .attack = 0.002f, .decay = 0.055f},
    {.level = 0.22f, .hz = 640, .overtones = 1.4f, .attack = 0.0005f, .decay = 0.011f, .repeats = 6, .every = 0.062f},
    {.level = 0.36f, .hz = 2700, .q = 4, .attack = 0.0003f, .decay = 0.005f, .repeats = 17, .every = 0.027f},
};

/* The teeth close, the candy creaks as it stretches, and it snaps and flops back. */
static const Layer BITE[] = {
    {.level = 0.46f, .hz = 210, .hz_to = 85, .glide = 0.02f, .overtones = 1.6f, .attack = 0.002f, .decay = 0.036f},
    {.level = 0.26f, .hz = 1500, .hz_to = 560, .glide = 0.025f, .q = 2.2f, .attack = 0.002f, .decay = 0.026f,
     .flutter_hz = 110, .flutter_level = 0.7f},
    {.level = 0.1f, .hz = 170, .hz_to = 900, .glide = 0.22f, .overtones = 2.2f, .at = 0.05f, .attack = 0.11f,
     .hold = 0.025f, .decay = 0.005f, .flutter_hz = 48, .flutter_pitch = 0.05f, .flutter_level = 0.7f},
    {.level = 0.3f, .hz = 2600, .q = 1.5f, .at = 0.19f, .attack = 0.0003f, .decay = 0.004f},
    {.level = 0.3f, .hz = 880, .hz_to = 190, .glide = 0.012f, .overtones = 0.8f, .at = 0.19f, .attack = 0.0008f,
     .decay = 0.032f, .flutter_hz = 22, .flutter_pitch = 0.1f},
};

/* A squish, down the throat, and a bubble back up. */
static const Layer GULP[] = {
    {.level = 0.13f, .hz = 1400, .hz_to = 520, .glide = 0.03f, .q = 5, .attack = 0.006f, .decay = 0.024f,
     .flutter_hz = 75, .flutter_level = 0.7f},
    {.level = 0.22f, .hz = 430, .hz_to = 140, .glide = 0.03f, .overtones = 0.9f, .attack = 0.008f, .decay = 0.028f},
    {.level = 0.19f, .hz = 170, .hz_to = 620, .glide = 0.07f, .overtones = 0.5f, .at = 0.085f, .attack = 0.012f,
     .decay = 0.024f},
};

/* The wobble's "wub", rising. */
static const Layer GROW[] = {
    {.level = 0.25f, .hz = 72, .hz_to = 210, .glide = 0.33f, .overtones = 2, .attack = 0.09f, .hold = 0.14f,
     .decay = 0.075f, .flutter_hz = 9, .flutter_pitch = 0.06f, .flutter_level = 0.55f},
};

/* "Brrr": lips flapping, the body swinging at a third of their rate, and spray. */
static const Layer SHIVER[] = {
    {.level = 0.25f, .hz = 185, .hz_to = 115, .glide = 0.6f, .overtones = 2.8f, .attack = 0.05f, .hold = 0.55f,
     .decay = 0.08f, .flutter_hz = 27, .flutter_pitch = 0.08f, .flutter_level = 0.92f},
    {.level = 0.12f, .hz = 88, .overtones = 1.5f, .attack = 0.08f, .hold = 0.5f, .decay = 0.1f, .flutter_hz = 9,
     .flutter_pitch = 0.2f, .flutter_level = 0.6f},
    {.level = 0.08f, .hz = 1100, .q = 4, .attack = 0.08f, .hold = 0.45f, .decay = 0.08f, .flutter_hz = 9,
     .flutter_pitch = 0.4f, .flutter_level = 0.9f},
};

#define LAYERS(list) .layers = (list), .layer_count = sizeof(list) / sizeof(Layer)

static const Patch PATCHES[CUE_KIND_COUNT] = {
    [CUE_POKE]     = {LAYERS(POKE),     .tone_octaves = -0.9f, .scatter = 0.07f, .gap = 0.06f},
    [CUE_WOBBLE]   = {LAYERS(WOBBLE),   .tone_octaves = 0.4f,  .scatter = 0.03f, .gap = 0.27f},
    [CUE_SPOUT]    = {LAYERS(SPOUT),                           .scatter = 0.02f, .gap = 0.1f},
    [CUE_POUR]     = {LAYERS(POUR),                            .scatter = 0.4f,  .gap = 0.042f, .crowd = 0.3f},
    [CUE_SOFT_HIT] = {LAYERS(SOFT_HIT),                        .scatter = 0.3f,  .gap = 0.06f,  .crowd = 0.3f},
    [CUE_HARD_HIT] = {LAYERS(HARD_HIT),                        .scatter = 0.4f,  .gap = 0.032f, .crowd = 0.3f},
    [CUE_SHAKE]    = {LAYERS(SHAKE),                           .scatter = 0.05f, .gap = 0.2f},
    [CUE_BITE]     = {LAYERS(BITE),     .tone_octaves = -1.1f, .scatter = 0.08f, .gap = 0.08f},
    [CUE_GULP]     = {LAYERS(GULP),                            .scatter = 0.2f,  .gap = 0.12f,  .crowd = 0.3f},
    [CUE_GROW]     = {LAYERS(GROW),     .tone_octaves = -0.5f, .scatter = 0.04f, .gap = 0.3f},
    [CUE_SHIVER]   = {LAYERS(SHIVER),                                            .gap = 0.8f},
};

// clang-format on

const Patch *patch_for(CueKind kind) { return &PATCHES[kind]; }
