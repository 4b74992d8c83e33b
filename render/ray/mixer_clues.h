/* What the mixer is told of a cone, and what it may make the cone's light from. Any change here needs
 * scripts/train-mixer. */
#pragma once

#include "ray/mixer.h"
#include "shade/clues.h"

/* Trail's rows, each with the number that follows it as w. */
typedef struct {
    V4 origin, direction, wall, way_out, absorption, strayed, room;
    V3 found[FOUND_COUNT];
} Trails;

LANES_INLINE Trails trails_load(const Trail *all, int first, int count) {
    int32_t at[LANES];
    vi_store(at, vi_min(vi_iota() + first, vi(count - 1)));
    Trails trail;
    trail.origin = v4_gather(&all->origin, sizeof *all, at);
    trail.direction = v4_gather(&all->direction, sizeof *all, at);
    trail.wall = v4_gather(&all->wall, sizeof *all, at);
    trail.way_out = v4_gather(&all->way_out, sizeof *all, at);
    trail.absorption = v4_gather(&all->absorption, sizeof *all, at);
    trail.strayed = v4_gather(&all->strayed, sizeof *all, at);
    trail.room = v4_gather(&all->room, sizeof *all, at);
    for (int i = 0; i < FOUND_COUNT; i++) trail.found[i] = v3_of(v4_gather(&all->found[i], sizeof *all, at));
    return trail;
}

LANES_INLINE V3 trails_sum(const Trails *trail) {
    V3 sum = trail->found[0];
    for (int i = 1; i < FOUND_COUNT; i++) sum = v3_add(sum, trail->found[i]);
    return sum;
}

LANES_INLINE Vf *put_clues(Vf *clue, V3 three) {
    *clue++ = three.x, *clue++ = three.y, *clue++ = three.z;
    return clue;
}

/* The scales and offsets only bring each clue to about 0, give or take 1, where it is learnt fastest. */
LANES_INLINE void mixer_clues(const Shading *s, const Trails *trail, Vf clue[MIXER_CLUES]) {
    const Vf escape = trail->absorption.w, run = trail->direction.w, lamplight = trail->room.w;
    const V3 direction = v3_of(trail->direction);
    clue = put_clues(clue, heading_clues(s, direction));
    clue = put_clues(clue, heading_clues(s, v3_of(trail->wall)));
    clue = put_clues(clue, heading_clues(s, v3_of(trail->way_out)));
    for (int i = 0; i < LAMP_COUNT; i++)
        *clue++ = stops_over(1.0f - v3_dot(direction, v3_uniform(s->lighting.lamps[i].direction)), 0.03f);

    *clue++ = 4.0f * v3_dot(direction, v3_of(trail->wall)) - 3.0f;
    *clue++ = 2.0f * trail->wall.w - 1.0f;
    *clue++ = stops_over(run / escape, 0.3f) - 1.0f;
    *clue++ = stops_over(trail->origin.w, 0.02f) + 4.0f;
    *clue++ = stops_over(trail->way_out.w, 0.02f) + 3.0f;
    *clue++ = stops_over(trail->origin.y, 0.1f) + 1.0f;

    *clue++ = 0.5f * stops_over(escape, 0.0001f) + 1.5f;
    *clue++ = absorption_clue(trail->absorption.x, escape);
    *clue++ = absorption_clue(trail->absorption.y, escape);
    *clue++ = absorption_clue(trail->absorption.z, escape);

    *clue++ = 4.0f * lamplight - 3.0f;
    *clue++ = stops_over(trail->room.y, 0.02f) + 1.0f;
    for (int i = 0; i < FOUND_COUNT; i++) *clue++ = brightness_clue(trail->found[i]);
    const V3 beyond = v3_add(trail->found[FOUND_BEYOND], trail->found[FOUND_LATER_BEYOND]);
    *clue = 0.5f * (stops_over(beyond.x, 0.02f) - stops_over(beyond.z, 0.02f));
}

#define WHITE_SHARE 0.3f /* of a guess */

/* What was found, and then the mean light through several lengths of the candy. Each is in proportion to the scene's
 * light and takes its colour from Beer-Lambert, so the mixer needs to learn neither. The last two are white, one added
 * and one taken away, for what the gloss and the sugar get wrong. */
LANES_INLINE void mixer_terms(const Shading *s, const Trails *trail, V3 term[MIXER_TERMS]) {
    const Vf escape = trail->absorption.w;
    const V3 all_lamps = v3_sub(v3_uniform(s->lighting.mean), v3_uniform(s->lighting.room));
    const V3 lamps = v3_scale(all_lamps, GUESS_SHARE * trail->room.w);
    const V3 room = v3_scale(v3_of(trail->room), vf(GUESS_SHARE)), both = v3_add(lamps, room);
    const V3 thin = left_after(v3_of(trail->absorption), 0.75f * escape), middling = twice_as_far(thin);
    const V3 thick = twice_as_far(middling), strayed = left_after(v3_of(trail->strayed), 2.0f * escape);
    for (int i = 0; i < FOUND_COUNT; i++) *term++ = trail->found[i];
    *term++ = v3_mul(lamps, thin);
    *term++ = v3_mul(lamps, middling);
    *term++ = v3_mul(lamps, thick);
    *term++ = v3_mul(both, twice_as_far(thick));
    *term++ = v3_mul(room, middling);
    *term++ = v3_mul(both, strayed);
    *term++ = v3_mul(both, twice_as_far(twice_as_far(strayed)));
    *term++ = v3_mul(both, left_after(v3_of(trail->absorption), trail->direction.w));
    *term++ = v3_scale(both, vf(WHITE_SHARE));
    *term = v3_scale(both, vf(-WHITE_SHARE));
}
