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

/* A taiko: the stick, the air in the barrel, and the skin's three lowest modes, which sag as it slackens. */
static const Layer DRUM[] = {
    {.level = 0.36f, .hz = 128, .hz_to = 84, .glide = 0.03f, .overtones = 1.1f, .attack = 0.002f, .decay = 0.13f},
    {.level = 0.14f, .hz = 196, .hz_to = 134, .glide = 0.03f, .overtones = 0.8f, .attack = 0.001f, .decay = 0.075f},
    {.level = 0.16f, .hz = 420, .hz_to = 260, .glide = 0.04f, .q = 2.2f, .attack = 0.001f, .decay = 0.05f},
    {.level = 0.13f, .hz = 1500, .q = 1.1f, .attack = 0.0003f, .decay = 0.007f},
};

static const Stroke RHYTHM[] = {
    {0, 0.6f, 0.8f},        {0.42f, 0.45f, 0.6f},   {0.63f, 0.3f, 0},       {0.8f, 0.62f, 0.8f},
    {1.08f, 0.52f, 0.55f},  {1.22f, 0.38f, 0},      {1.35f, 0.68f, 0.75f},  {1.51f, 0.6f, 0.45f},
    {1.65f, 0.7f, 0.6f},    {1.77f, 0.72f, 0.4f},   {1.88f, 0.75f, 0.5f},   {RHYTHM_SECONDS, 1, 0.9f},
};

static const Stroke ROLL[] = {
    {0, 0.3f, 0.45f},       {0.085f, 0.2f, 0.25f},  {0.165f, 0.24f, 0.4f},  {0.24f, 0.24f, 0.22f},
    {0.31f, 0.3f, 0.38f},   {0.376f, 0.3f, 0.2f},   {0.44f, 0.36f, 0.35f},  {0.5f, 0.36f, 0.17f},
    {0.558f, 0.43f, 0.32f}, {0.614f, 0.43f, 0.14f}, {0.668f, 0.5f, 0.3f},   {0.72f, 0.5f, 0.12f},
    {0.77f, 0.58f, 0.27f},  {0.82f, 0.6f, 0.1f},    {0.868f, 0.66f, 0.25f}, {ROLL_SECONDS, 1.25f, 1},
};

/* Hard oak: a crack, and three modes of a bar. */
static const Layer CLAPPERS[] = {
    {.level = 0.2f, .hz = 3400, .q = 1.2f, .attack = 0.0002f, .decay = 0.003f},
    {.level = 0.1f, .hz = 1160, .attack = 0.0003f, .decay = 0.02f},
    {.level = 0.26f, .hz = 2240, .attack = 0.0003f, .decay = 0.04f},
    {.level = 0.1f, .hz = 3710, .attack = 0.0003f, .decay = 0.022f},
};

/* It comes from one side and leaves by the other, with a cartoon's whistle. */
static const Layer WHOOSH[] = {
    {.level = 0.17f, .hz = 300, .hz_to = 2300, .glide = 0.2f, .q = 3, .attack = 0.15f, .decay = 0.035f, .side = -0.3f},
    {.level = 0.15f, .hz = 1900, .hz_to = 380, .glide = 0.13f, .q = 3.5f, .at = 0.11f, .attack = 0.06f,
     .decay = 0.085f, .side = 0.3f},
    {.level = 0.03f, .hz = 420, .hz_to = 1500, .glide = 0.2f, .attack = 0.16f, .decay = 0.05f},
};

/* The throw, and then the grains coming down. */
static const Layer HISS[] = {
    {.level = 0.11f, .hz = 7800, .hz_to = 5600, .glide = 0.25f, .q = 1.6f, .attack = 0.06f, .hold = 0.05f,
     .decay = 0.14f, .flutter_hz = 43, .flutter_level = 0.3f},
    {.level = 0.08f, .hz = 6200, .q = 2.5f, .at = 0.42f, .attack = 0.002f, .decay = 0.016f, .repeats = 9,
     .every = 0.042f},
};

/* The weight, the jelly ringing above it, and clay crumbling. */
static const Layer STOMP[] = {
    {.level = 0.44f, .hz = 115, .hz_to = 48, .glide = 0.035f, .overtones = 1.9f, .attack = 0.003f, .decay = 0.1f},
    {.level = 0.11f, .hz = 215, .hz_to = 130, .glide = 0.1f, .overtones = 1.8f, .at = 0.02f, .attack = 0.02f,
     .decay = 0.1f, .flutter_hz = 13, .flutter_pitch = 0.13f, .flutter_level = 0.6f},
    {.level = 0.13f, .hz = 1700, .hz_to = 900, .glide = 0.05f, .q = 1.2f, .attack = 0.002f, .decay = 0.04f,
     .flutter_hz = 95, .flutter_level = 0.85f},
    {.level = 0.1f, .hz = 2900, .q = 2, .at = 0.015f, .attack = 0.0004f, .decay = 0.005f, .repeats = 4, .every = 0.024f},
};

/* "B" is wet skin, "loo" the bellies swelling into each other, "mp" their parting; and under it all a sub thump. */
static const Layer BLOOMP[] = {
    {.level = 0.2f, .hz = 2300, .hz_to = 380, .glide = 0.035f, .q = 3, .attack = 0.001f, .decay = 0.05f,
     .flutter_hz = 70, .flutter_pitch = 0.2f, .flutter_level = 0.6f},
    {.level = 0.36f, .hz = 390, .hz_to = 92, .glide = 0.06f, .overtones = 2.1f, .attack = 0.005f, .hold = 0.05f,
     .decay = 0.12f, .flutter_hz = 14, .flutter_pitch = 0.11f, .flutter_level = 0.35f},
    {.level = 0.34f, .hz = 72, .hz_to = 40, .glide = 0.07f, .overtones = 0.5f, .attack = 0.004f, .hold = 0.06f,
     .decay = 0.15f},
    {.level = 0.13f, .hz = 130, .hz_to = 400, .glide = 0.07f, .overtones = 1.2f, .at = 0.15f, .attack = 0.04f,
     .decay = 0.035f},
    {.level = 0.06f, .hz = 480, .hz_to = 1250, .glide = 0.025f, .at = 0.09f, .attack = 0.002f, .decay = 0.01f,
     .repeats = 3, .every = 0.045f},
};

static const Layer SMACK[] = {
    {.level = 0.27f, .hz = 2600, .hz_to = 1300, .glide = 0.012f, .q = 1.3f, .attack = 0.0003f, .decay = 0.011f},
    {.level = 0.27f, .hz = 480, .hz_to = 190, .glide = 0.014f, .overtones = 1.1f, .attack = 0.001f, .decay = 0.026f},
    {.level = 0.09f, .hz = 1900, .hz_to = 750, .glide = 0.03f, .q = 7, .at = 0.008f, .attack = 0.004f, .decay = 0.028f,
     .flutter_hz = 85, .flutter_level = 0.7f},
};

/* A splat, the weight, a slow wobble, a second smaller landing, and dust. */
static const Layer FLOP[] = {
    {.level = 0.21f, .hz = 1500, .hz_to = 330, .glide = 0.04f, .q = 1.8f, .attack = 0.001f, .decay = 0.05f,
     .flutter_hz = 55, .flutter_level = 0.6f},
    {.level = 0.48f, .hz = 150, .hz_to = 46, .glide = 0.04f, .overtones = 2, .attack = 0.003f, .hold = 0.02f,
     .decay = 0.11f},
    {.level = 0.13f, .hz = 165, .hz_to = 88, .glide = 0.25f, .overtones = 2.8f, .at = 0.05f, .attack = 0.04f,
     .decay = 0.16f, .flutter_hz = 9, .flutter_pitch = 0.16f, .flutter_level = 0.8f},
    {.level = 0.15f, .hz = 260, .hz_to = 90, .glide = 0.02f, .overtones = 1.3f, .at = 0.17f, .attack = 0.003f,
     .decay = 0.04f},
    {.level = 0.04f, .hz = 3800, .hz_to = 1700, .glide = 0.25f, .q = 0.9f, .attack = 0.04f, .decay = 0.16f},
};

/* A spring: the pitch leaps, and shivers as it dies. */
static const Layer BOING[] = {
    {.level = 0.24f, .hz = 130, .hz_to = 350, .glide = 0.075f, .overtones = 2.2f, .attack = 0.006f, .hold = 0.03f,
     .decay = 0.11f, .flutter_hz = 17, .flutter_pitch = 0.13f, .flutter_level = 0.25f},
    {.level = 0.16f, .hz = 190, .hz_to = 85, .glide = 0.02f, .overtones = 1, .attack = 0.002f, .decay = 0.03f},
};

/* In, and a bubble out. */
static const Layer BLUP[] = {
    {.level = 0.26f, .hz = 380, .hz_to = 170, .glide = 0.018f, .overtones = 1, .attack = 0.003f, .decay = 0.022f},
    {.level = 0.27f, .hz = 210, .hz_to = 820, .glide = 0.06f, .overtones = 0.5f, .at = 0.035f, .attack = 0.014f,
     .decay = 0.022f},
};

/* A long wet squeeze, with a rubbery groan. */
static const Layer SQUASH[] = {
    {.level = 0.18f, .hz = 1500, .hz_to = 420, .glide = 0.11f, .q = 6, .attack = 0.03f, .hold = 0.06f, .decay = 0.05f,
     .flutter_hz = 46, .flutter_pitch = 0.22f, .flutter_level = 0.8f},
    {.level = 0.22f, .hz = 215, .hz_to = 100, .glide = 0.11f, .overtones = 2, .attack = 0.025f, .hold = 0.05f,
     .decay = 0.055f, .flutter_hz = 31, .flutter_level = 0.4f},
};

/* Breath drawn in on both sides of the hall, through rising formants, and a voiced "oh". */
static const Layer GASP[] = {
    {.level = 0.085f, .hz = 560, .hz_to = 900, .glide = 0.25f, .q = 5, .attack = 0.16f, .hold = 0.12f, .decay = 0.13f,
     .side = -0.7f},
    {.level = 0.085f, .hz = 620, .hz_to = 980, .glide = 0.25f, .q = 5, .at = 0.03f, .attack = 0.16f, .hold = 0.12f,
     .decay = 0.13f, .side = 0.7f},
    {.level = 0.045f, .hz = 1500, .hz_to = 2500, .glide = 0.2f, .q = 3, .attack = 0.12f, .hold = 0.06f, .decay = 0.09f},
    {.level = 0.06f, .hz = 270, .hz_to = 420, .glide = 0.25f, .q = 9, .at = 0.08f, .attack = 0.2f, .hold = 0.1f,
     .decay = 0.17f},
};

/* "Aah" from both sides, and a few voices that stand out. The audience adds its applause. */
static const Layer ROAR[] = {
    {.level = 0.11f, .hz = 520, .hz_to = 780, .glide = 0.3f, .q = 3.2f, .attack = 0.3f, .hold = 0.9f, .decay = 0.6f,
     .flutter_hz = 2.3f, .flutter_pitch = 0.05f, .flutter_level = 0.2f, .side = -0.8f},
    {.level = 0.11f, .hz = 560, .hz_to = 840, .glide = 0.3f, .q = 3.2f, .attack = 0.36f, .hold = 0.9f, .decay = 0.6f,
     .flutter_hz = 1.7f, .flutter_pitch = 0.05f, .flutter_level = 0.2f, .side = 0.8f},
    {.level = 0.08f, .hz = 950, .hz_to = 1350, .glide = 0.3f, .q = 4.5f, .attack = 0.33f, .hold = 0.7f, .decay = 0.5f,
     .flutter_hz = 3.1f, .flutter_pitch = 0.06f, .flutter_level = 0.3f},
    {.level = 0.014f, .hz = 380, .hz_to = 640, .glide = 0.16f, .overtones = 1.5f, .at = 0.12f, .attack = 0.15f,
     .hold = 0.2f, .decay = 0.13f, .flutter_hz = 6, .flutter_pitch = 0.025f, .repeats = 4, .every = 0.3f},
};

/* One grain. They overlap for as long as the slide lasts. */
static const Layer SCRAPE[] = {
    {.level = 0.115f, .hz = 2300, .q = 1.5f, .attack = 0.025f, .hold = 0.03f, .decay = 0.022f, .flutter_hz = 137,
     .flutter_pitch = 0.3f, .flutter_level = 0.9f},
    {.level = 0.07f, .hz = 560, .q = 2, .attack = 0.025f, .hold = 0.03f, .decay = 0.022f, .flutter_hz = 53,
     .flutter_level = 0.6f},
};

#define LAYERS(list) .layers = (list), .layer_count = sizeof(list) / sizeof(Layer)
#define STROKES(list) LAYERS(DRUM), .strokes = (list), .stroke_count = sizeof(list) / sizeof(Stroke)

static const Patch PATCHES[CUE_KIND_COUNT] = {
    [CUE_POKE]     = {LAYERS(POKE),     .tone_octaves = -0.9f, .scatter = 0.07f, .gap = 0.06f},
    [CUE_WOBBLE]   = {LAYERS(WOBBLE),   .tone_octaves = 0.4f,  .scatter = 0.03f, .gap = 0.27f},
    [CUE_SPOUT]    = {LAYERS(SPOUT),                           .scatter = 0.02f, .gap = 0.1f},
    [CUE_POUR]     = {LAYERS(POUR),                            .scatter = 0.4f,  .gap = 0.042f, .heap = 0.3f},
    [CUE_SOFT_HIT] = {LAYERS(SOFT_HIT),                        .scatter = 0.3f,  .gap = 0.06f,  .heap = 0.3f},
    [CUE_HARD_HIT] = {LAYERS(HARD_HIT),                        .scatter = 0.4f,  .gap = 0.032f, .heap = 0.3f},
    [CUE_SHAKE]    = {LAYERS(SHAKE),                           .scatter = 0.05f, .gap = 0.2f},
    [CUE_BITE]     = {LAYERS(BITE),     .tone_octaves = -1.1f, .scatter = 0.08f, .gap = 0.08f},
    [CUE_GULP]     = {LAYERS(GULP),                            .scatter = 0.2f,  .gap = 0.12f,  .heap = 0.3f},
    [CUE_GROW]     = {LAYERS(GROW),     .tone_octaves = -0.5f, .scatter = 0.04f, .gap = 0.3f},
    [CUE_SHIVER]   = {LAYERS(SHIVER),                                            .gap = 0.8f},
    [CUE_DRUM]     = {LAYERS(DRUM),     .tone_octaves = -1.2f, .scatter = 0.04f, .gap = 0.05f},
    [CUE_RHYTHM]   = {STROKES(RHYTHM),  .tone_octaves = -1.2f, .scatter = 0.04f, .gap = 0.3f},
    [CUE_ROLL]     = {STROKES(ROLL),    .tone_octaves = -1.2f, .scatter = 0.04f, .gap = 0.3f},
    [CUE_CLAPPERS] = {LAYERS(CLAPPERS),                        .scatter = 0.02f, .gap = 0.08f},
    [CUE_WHOOSH]   = {LAYERS(WHOOSH),   .tone_octaves = -0.8f, .scatter = 0.12f, .gap = 0.15f},
    [CUE_HISS]     = {LAYERS(HISS),                            .scatter = 0.1f,  .gap = 0.15f},
    [CUE_STOMP]    = {LAYERS(STOMP),                           .scatter = 0.08f, .gap = 0.1f},
    [CUE_BLOOMP]   = {LAYERS(BLOOMP),                          .scatter = 0.08f, .gap = 0.2f},
    [CUE_SMACK]    = {LAYERS(SMACK),    .tone_octaves = 0.9f,  .scatter = 0.12f, .gap = 0.05f},
    [CUE_FLOP]     = {LAYERS(FLOP),                            .scatter = 0.1f,  .gap = 0.18f},
    [CUE_BOING]    = {LAYERS(BOING),    .tone_octaves = -1.2f, .scatter = 0.12f, .gap = 0.12f},
    [CUE_BLUP]     = {LAYERS(BLUP),     .tone_octaves = -0.9f, .scatter = 0.14f, .gap = 0.06f},
    [CUE_SQUASH]   = {LAYERS(SQUASH),                          .scatter = 0.12f, .gap = 0.15f},
    [CUE_GASP]     = {LAYERS(GASP),                            .scatter = 0.08f, .gap = 0.7f},
    [CUE_ROAR]     = {LAYERS(ROAR),                            .scatter = 0.06f, .gap = 1.2f},
    [CUE_SCRAPE]   = {LAYERS(SCRAPE),   .strength_octaves = 1, .scatter = 0.25f, .gap = 0.055f, .heap = 0.01f},
};

// clang-format on

const Patch *patch_for(CueKind kind) { return &PATCHES[kind]; }
