#include "ray/mixer_clues.h"

/* The share of the mixer's change that is taken. All of it overshoots, most of all for film's cones, which are narrower
 * than those of the studies. */
static const float TRUST = 0.8f;

void LANES_NAME(mixer_run)(const Shading *shading, const Trail *trails, int count, bool plain, Vec4 *light) {
    for (int first = 0; first < count; first += LANES) {
        Trails trail = trails_load(trails, first, count);
        V3 sum = trails_sum(&trail);
        Mask studied = trail.strayed.w > 0.0f;
        if (mask_any(studied) && !plain) {
            Vf clues[MIXER_CLUES], units[2 * MIXER_WIDTH], gains[MIXER_TERMS];
            V3 terms[MIXER_TERMS];
            mixer_clues(shading, &trail, clues);
            mixer_terms(shading, &trail, terms);
            network_run((NetworkShape){MIXER_CLUES, MIXER_WIDTH, MIXER_TERMS}, MIXER, clues, units, gains);
            sum = v3_select(studied, v3_lerp(sum, network_sum(terms, gains, MIXER_TERMS), vf(TRUST)), sum);
        }
        v4_store_rows(light + first, v4_of(sum, vf(0)));
    }
}
