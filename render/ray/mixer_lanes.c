#include "ray/mixer_steps.h"

/* The share of the mixer's change that is taken. All of it overshoots, most of all for film's cones, which are narrower
 * than those of the studies. */
static const float TRUST = 0.8f;

void LANES_NAME(mixer_run)(const Lighting *lighting, const Trail *trails, int count, Vec4 *light) {
    for (int first = 0; first < count; first += LANES) {
        Trails trail = trails_load(trails, first, count);
        V3 sum = trails_sum(&trail);
        Mask studied = trail.strayed.w > 0.0f;
        if (mask_any(studied)) {
            Mixing mixing;
            sum = v3_select(studied, v3_lerp(sum, mixer_weigh(&MIXER, lighting, &trail, &mixing), vf(TRUST)), sum);
        }
        v4_store_rows(light + first, v4_of(sum, vf(0)));
    }
}
