/* What a set's mixer is told of a spot of glaze, wood or metal, and what it may mend the spot's light with. Any change
 * here needs scripts/train-mixer set. */
#pragma once

#include "paint/mending.h"
#include "shade/prop.h"

LANES_INLINE V3 tint_of(V3 light) { return v3_sub(light, v3_all(grey_of(light))); }

/* The sets are round and the lamps turn with the camera, so these say which part of a set it is, and how that is lit.
 */
LANES_INLINE Vf *put_place_clues(Vf *clue, const Shading *s, Spot spot) {
    const V3 at = spot.position, way = mirrored(spot.direction, spot.normal);
    const Vf radius = hypot2(at.x, at.z), past_rim = radius * s->lighting.rim.y - 1.0f;
    const V3 place = heading_clues(s, v3_scale(at, 1.0f / (radius + 0.5f)));
    clue = put_clues(clue, heading_clues(s, spot.normal));
    clue = put_clues(clue, heading_clues(s, way));
    clue = put_clues(clue, v3(place.x, place.z, levelled(15.0f * at.y)));
    *clue++ = levelled(2.0f * past_rim), *clue++ = levelled(15.0f * past_rim);
    *clue++ = 2.0f * (spot.normal.x * at.x + spot.normal.z * at.z) / (radius + 0.01f);
    *clue++ = 4.0f * spot.direction.y + 2.0f;
    *clue++ = 3.0f * facing_cosine(spot.direction, spot.normal) - 1.5f;
    *clue++ = levelled(5.0f * spot.bend);
    return put_lamp_clues(clue, s, way, 1); /* the first lamp is behind the camera */
}

LANES_INLINE Vf *put_shadow_clues(Vf *clue, V3 change) {
    *clue++ = grey_of(change), *clue++ = -v3_largest(v3_neg(change));
    return clue;
}

/* `main` and `others` are the floor's maps there. */
LANES_INLINE void put_sheen_clues(Vf *clue, const Paint *paint, const Sheen *sheen, V3 main, V3 others) {
    const Lighting *lighting = &paint->shading->lighting;
    const float per_mean = 1 / (lighting->mean.y + 1e-6f);
    *clue++ = levelled(sheen->arriving.y * per_mean - 1.5f);
    *clue++ = 2.0f * levelled(2.0f * v3_largest(sheen->diffuse)) - 2.0f;
    *clue++ = brightness_clue(sheen->gloss) - 1.0f;
    *clue++ = 2.0f * sheen->image.w;
    clue = put_shadow_clues(put_shadow_clues(clue, v3_scale(main, vf(4))), v3_scale(others, vf(8)));
    *clue++ = 8.0f * v3_largest(others);
    *clue++ = 4.0f * v3_largest(main);
    *clue++ = vf(4 * lighting->room.y * per_mean - 2);
    *clue++ = levelled(vf(-10 * lighting->huddle_light.y * per_mean));
    *clue++ = vf(paint->sugar), *clue = vf(1 - paint->shadow_lock);
}

/* Colours come from the scene, so users' own need no learning. */
LANES_INLINE void put_set_terms(V3 *term, const Lighting *lighting, const Sheen *sheen, V3 main, V3 others) {
    const V3 diffuse = v3_scale(sheen->diffuse, vf(0.5f)), image = v3_of(sheen->image);
    const V3 open = v3_scale(v3_mul(diffuse, v3_uniform(lighting->floor_hue)), sheen->arriving.y);
    *term++ = v3_scale(sheen->light, vf(0.3f));
    *term++ = v3_mul(diffuse, v3_scale(sheen->arriving, vf(0.4f)));
    *term++ = v3_mul(diffuse, v3_scale(v3_uniform(lighting->room), vf(0.3f)));
    *term++ = v3_mul(diffuse, v3_scale(open, vf(0.6f)));
    *term++ = v3_scale(diffuse, grey_of(sheen->change));
    *term++ = v3_mul(diffuse, tint_of(sheen->change));
    *term++ = v3_mul(open, tint_of(main));
    *term++ = v3_mul(open, tint_of(others));
    *term++ = v3_mul(diffuse, tint_of(v3_uniform(lighting->huddle_light)));

    const V3 room = v3_min(sheen->gloss, v3_all(vf(ROOM_AT_MOST)));
    const V3 lamps = without_glare(v3_mul(sheen->reflectance, v3_sub(sheen->gloss, room)));
    const V3 mean = v3_mul(sheen->reflectance, v3_uniform(lighting->mean));
    *term++ = v3_mul(sheen->reflectance, v3_scale(room, vf(0.7f)));
    *term++ = v3_scale(lamps, 1.0f - sheen->image.w);
    *term++ = v3_mul(sheen->reflectance, image);
    *term++ = v3_mul(lamps, v3_scale(image, 1.0f / (lighting->mean.y + 1e-6f + v3_largest(image))));
    *term++ = v3_mul(v3_add(lamps, mean), tint_of(others));
    *term++ = v3_scale(mean, vf(0.3f));
    *term = v3_mul(mean, diffuse);
}

LANES_INLINE void set_clues(const Paint *paint, Spot spot, const Sheen *sheen, Mending *mending) {
    const Shading *s = paint->shading;
    const Vf reached = unsheltered(s, spot.position);
    const V3 at = under_main_lamp(s, spot.position), others = v3_scale(others_at(s, at), reached);
    const V3 main = v3_sub(v3_scale(shadow_at(s, at), reached), others);
    put_sheen_clues(put_place_clues(mending->clues, s, spot), paint, sheen, main, others);
    put_set_terms(mending->terms, &s->lighting, sheen, main, others);
}
