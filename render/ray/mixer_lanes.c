#include "ray/crowd_clues.h"

#include "hints_read.h"
#include "network.h"

/* `clues` and `terms` come with the part that all mixers share. */
LANES_INLINE V3 light_by(int mixer, const Through *through, const Trails *trail, Vf *clues, V3 *terms) {
    Vf gains[CROWD_TERMS], *own = clues + PLAIN_CLUES;
    if (mixer == MIXER_CROWD) {
        crowd_clues(through->cloud, trail, own, terms + MIXER_TERMS);
        network_run(CROWD_SHAPE, CROWD_MIXERS[0], clues, MIXER_CLUES, gains);
        return network_sum(terms, gains, CROWD_TERMS);
    }
    const bool hinted = mixer < HINTED_MIXERS, sumo = mixer == MIXER_WRESTLER;
    for (ptrdiff_t end = 0; hinted && end < RUN_ENDS; end++)
        hints_read(&through->hints[end], trail->rest_ends[end], own + end * HINTS_A_NODE);
    if (sumo) wrestler_clues(through->shading, trail, own);
    network_run(MIXER_SHAPE, sumo ? SUMO_MIXERS[0] : MIXERS[mixer], clues, hinted || sumo ? MIXER_CLUES : PLAIN_CLUES,
                gains);
    return network_sum(terms, gains, MIXER_TERMS);
}

LANES_INLINE V3 mixed_light(const Through *through, const Trails *trail, V3 plain) {
    Vf clues[MIXER_CLUES];
    V3 terms[CROWD_TERMS];
    mixer_clues(through->shading, trail, clues);
    mixer_terms(through->shading, trail, terms);
    V3 light = plain;
    for (int mixer = 0; mixer < MIXER_COUNT; mixer++) {
        const Vf say = 1.0f - vf_abs(trail->mixer - (float)mixer);
        const Mask served = say > 0.0f;
        if (!mask_any(served)) continue;
        const V3 change = v3_sub(light_by(mixer, through, trail, clues, terms), plain);
        light = v3_select(served, v3_mad(light, change, say), light);
    }
    return light;
}

void LANES_NAME(mixer_run)(const Through *through, const Trail *trails, int count, bool plain, Vec4 *light) {
    for (int first = 0; first < count; first += LANES) {
        const Trails trail = trails_load(through, trails, first, count);
        V3 sum = trails_sum(&trail);
        if (!plain && mask_any(trail.mixer >= 0.0f)) sum = mixed_light(through, &trail, sum);
        v4_store_rows(light + first, v4_of(sum, vf(0)));
    }
}
