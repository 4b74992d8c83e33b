/* How a Fixture's mixer mends its light. */
#pragma once

#include "network.h"
#include "paint/batch.h"
#include "paint/set_mixer.h"
#include "ray/mixer_clues.h"

typedef struct Mending {
    Vf clues[SET_CLUES];
    V3 terms[SET_TERMS]; /* each is added by as much as its gain is over 1 */
} Mending;

LANES_INLINE Vf grey_of(V3 light) { return (light.x + light.y + light.z) * (1.0f / 3); }

/* Levels off at 2, so that a place unlike any study's is told as the furthest of those. */
LANES_INLINE Vf levelled(Vf x) { return 2.0f * x / (1.0f + vf_abs(x)); }

static inline bool is_mended(const Paint *paint, const Fragment *fragment) {
    return body_of(paint, fragment)->material->fixture != FIXTURE_OTHER && paint->def->quality != QUALITY_DRAFT;
}

LANES_INLINE V3 mended_light(const Paint *paint, const PaintWork *work, const Batch *batch, const Mending *mending,
                             V3 light) {
    if (paint->def->inspect_prop) {
        paint->def->inspect_prop(paint, work, batch, mending);
        return light;
    }
    Vf gains[SET_TERMS];
    const uint32_t *mixer = set_mixer_of(body_of(paint, batch->fragments)->material->fixture);
    network_run(SET_SHAPE, mixer, mending->clues, SET_CLUES, gains);
    for (int i = 0; i < SET_TERMS; i++) light = v3_mad(light, mending->terms[i], gains[i] - 1.0f);
    return v3_max(light, v3_all(vf(0)));
}
