#include "ray/mixer_clues.h"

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
            sum = v3_select(studied, v3_lerp(sum, network_sum(terms, gains, MIXER_TERMS), vf(MIXER_TRUST)), sum);
        }
        v4_store_rows(light + first, v4_of(sum, vf(0)));
    }
}
