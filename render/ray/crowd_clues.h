/* What the crowd's mixer has besides: the crowd's light just outside each end of a cone's
 * first run. Any change here needs scripts/train-mixer. */
#pragma once

#include "light/cloud_read.h"
#include "ray/mixer_clues.h"

/* `tint` is the body's own, so the last clue says how much of its neighbours' light it lets through. */
LANES_INLINE Vf *put_cloud_clues(Vf *clue, const CloudLights *light, V3 tint) {
    const V3 filtered = v3_of(light->filtered), room = v3_of(light->room);
    *clue++ = 3.0f * light->each_lamp.x - 1.5f, *clue++ = 3.0f * light->each_lamp.y - 1.5f;
    *clue++ = 3.0f * light->each_lamp.z - 1.5f, *clue++ = 3.0f * light->each_lamp.w - 1.5f;
    *clue++ = 4.0f * light->room.w - 2.0f;
    return put_clues(clue, v3(brightness_clue(filtered), 2.0f * brightness_clue(room) - 1.0f,
                              brightness_clue(v3_mul(v3_add(filtered, room), tint))));
}

LANES_INLINE V3 *put_cloud_terms(V3 *term, const CloudLights *light, V3 tint) {
    *term++ = v3_mul(v3_scale(v3_of(light->filtered), vf(2 * GUESS_SHARE)), tint);
    *term++ = v3_mul(v3_scale(v3_of(light->room), vf(GUESS_SHARE)), tint);
    return term;
}

/* The first two terms are for the gloss and the sugar. */
LANES_INLINE void crowd_clues(const Cloud *cloud, const Trails *trail, Vf clue[MIXER_CLUES - PLAIN_CLUES],
                              V3 term[CROWD_TERMS - MIXER_TERMS]) {
    const V3 origin = v3_of(trail->origin), end = v3_mad(origin, v3_of(trail->direction), trail->direction.w);
    const CloudLights before = cloud_read(cloud, v3_mad(origin, entry_normal(trail), vf(CLOUD_SPACING)));
    const CloudLights behind = cloud_read(cloud, v3_mad(end, v3_of(trail->wall), vf(CLOUD_SPACING)));
    const V3 thin = thin_tint(trail), middling = twice_as_far(thin);
    put_cloud_clues(put_cloud_clues(clue, &before, middling), &behind, middling);
    term = put_cloud_terms(term, &before, v3_all(vf(2 * WHITE_SHARE)));
    term = put_cloud_terms(term, &before, middling);
    put_cloud_terms(put_cloud_terms(term, &behind, thin), &behind, middling);
}
