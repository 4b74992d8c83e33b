#include "audience.h"

#include "sound.h"

/* The formants of many voices. Raised voices have more of the upper ones. */
static const struct {
    float hz, q, calm, excited;
} MURMUR[MURMUR_BANDS] = {{260, 2.5f, 1, 0.55f}, {520, 4, 0.85f, 1}, {1050, 5, 0.35f, 0.7f}, {2300, 6, 0.08f, 0.22f}};

static const float CALM_LEVEL = 0.008f, EXCITED_LEVEL = 0.034f;
static const float EXCITED_PITCH = 1.35f;
static const float CHATTER_DEPTH = 0.7f, SWELL_DEPTH = 0.4f; /* shares of the level, either way */
static const float HUSH_DEPTH = 0.8f;
static const float CLAP_HZ = 1700, CLAP_Q = 1.3f, CLAP_LEVEL = 0.18f;
static const float CLAPS_A_SECOND = 90; /* on each side, at the height of a cheer */
static const float LAST_CLAP = 0.04f;   /* of a cheer */

/* Time constants, in seconds. */
static const float ARRIVING = 0.35f, RISING = 0.25f, CALMING = 0.9f;
static const float SYLLABLE = 0.14f, SWELL = 1.6f;
static const float CHEER = 1.7f, HUSH = 0.6f, CLAP = 0.004f;

static float eased(float now, float to, float seconds) { return snapped(lerp_f(now, to, 1 / (seconds * SOUND_RATE))); }

/* From -1 to 1. */
static float wandered(Wander *wander, Random *random, float seconds) {
    if (wander->wait-- == 0) {
        wander->to = random_between(random, -1, 1);
        wander->wait = (int)(random_between(random, 0.5f, 1.5f) * seconds * SOUND_RATE);
    }
    return wander->now = eased(wander->now, wander->to, seconds / 3);
}

static float murmur(Stand *stand, Random *random, float excitement, float pitch) {
    float sum = 0, turns = pitch * lerp_f(1, EXCITED_PITCH, excitement) / SOUND_RATE;
    for (int i = 0; i < MURMUR_BANDS; i++) {
        float chatter = wandered(&stand->chatter[i], random, SYLLABLE);
        float level = lerp_f(MURMUR[i].calm, MURMUR[i].excited, excitement) * (1 + CHATTER_DEPTH * chatter);
        sum += level * band_next(&stand->murmur[i], random, MURMUR[i].hz * turns * (1 + 0.1f * chatter), MURMUR[i].q);
    }
    return sum * lerp_f(CALM_LEVEL, EXCITED_LEVEL, excitement);
}

static float applause(Stand *stand, Random *random, float cheer, float pitch) {
    stand->clap = eased(stand->clap, 0, CLAP);
    if (random_unit(random) < (cheer - LAST_CLAP) * (CLAPS_A_SECOND / SOUND_RATE))
        stand->clap = square_f(random_between(random, 0.4f, 1));
    return CLAP_LEVEL * stand->clap * band_next(&stand->claps, random, pitch * (CLAP_HZ / SOUND_RATE), CLAP_Q);
}

void audience_next(Audience *a, float excitement, float pitch, float sum[2]) {
    static const float GONE = 1e-3f;
    a->presence = excitement > 0 || a->presence > GONE ? eased(a->presence, excitement > 0, ARRIVING) : 0;
    a->cheer = eased(a->cheer, 0, CHEER);
    a->hush = eased(a->hush, 0, HUSH);
    if (a->presence == 0) return;

    excitement = max_f(excitement, a->cheer);
    a->excitement = eased(a->excitement, excitement, excitement > a->excitement ? RISING : CALMING);
    float hush = 4 * a->hush * (1 - a->hush); /* deepest just after the gasp, and with no step */
    float level = (1 + SWELL_DEPTH * wandered(&a->swell, &a->random, SWELL)) * (1 - HUSH_DEPTH * hush);
    for (int side = 0; side < 2; side++) {
        float voices = level * murmur(&a->stands[side], &a->random, a->excitement, pitch);
        sum[side] += a->presence * (voices + applause(&a->stands[side], &a->random, a->cheer, pitch));
    }
}
