/* What a mixer is told of a cone, and what it may make the cone's light from. Any change here needs
 * scripts/train-mixer. */
#pragma once

#include "ray/media_gather.h"
#include "ray/mixer.h"
#include "shade/clues.h"
#include "shade/lamplight.h"

/* No clue tells of a grown bear, which scatters more of the lamps' light: this much, at twice the size. Fitted to the
 * path tracer. */
static const float GROWN_LAMPS = 0.65f;

/* Trail's rows, each with the number that follows it as w, and what is known of each cone's body. */
typedef struct {
    V4 direction, wall, way_out, absorption, strayed, origin;
    V3 view;  /* from the camera to the origin */
    V3 place; /* of the origin, from the body's middle and in its radii */
    V3 rest_ends[RUN_ENDS];
    V3 found[FOUND_COUNT];
    Medium medium;
    V4 each_lamp;
    V3 filtered, crowd;
    Vf mixer, grown;
    float rounds; /* the most that they were followed for */
} Trails;

LANES_INLINE Trails trails_load(const Through *through, const Trail *all, int first, int count) {
    int32_t at[LANES];
    vi_store(at, vi_min(vi_iota() + first, vi(count - 1)));
    Trails trail;
    trail.direction = v4_gather(&all->direction, sizeof *all, at);
    trail.wall = v4_gather(&all->wall, sizeof *all, at);
    trail.way_out = v4_gather(&all->way_out, sizeof *all, at);
    trail.absorption = v4_gather(&all->absorption, sizeof *all, at);
    trail.strayed = v4_gather(&all->strayed, sizeof *all, at);
    trail.origin = v4_gather(&all->origin, sizeof *all, at);
    for (int i = 0; i < FOUND_COUNT; i++) trail.found[i] = v3_of(v4_gather(&all->found[i], sizeof *all, at));
    const V4 end = v4_gather(&all->rest_end, sizeof *all, at);
    trail.rest_ends[0] = v3_of(v4_gather(&all->rest_origin, sizeof *all, at)), trail.rest_ends[1] = v3_of(end);
    const Vi body = vi_from(end.w);
    const BodyMedium *media = through->media;
    const V4 ball = v4_gather_at(&media->centre, sizeof *media, body);
    trail.view = v3_unit(v3_sub(v3_of(trail.origin), v3_splat(through->eye)));
    trail.place = v3_scale(v3_sub(v3_of(trail.origin), v3_of(ball)), 1.0f / ball.w);
    trail.medium = medium_gather(media, body);
    trail.each_lamp = v4_gather_at(media->each_lamp, sizeof *media, body);
    trail.filtered = v3_of(v4_gather_at(&media->filtered, sizeof *media, body));
    trail.crowd = v3_of(v4_gather_at(&media->crowd, sizeof *media, body));
    const V4 kind = v4_gather_at(&media->rigid, sizeof *media, body);
    trail.mixer = kind.y, trail.grown = kind.z;
    trail.rounds = (float)through->effort.rounds;
    return trail;
}

LANES_INLINE V3 trails_sum(const Trails *trail) {
    V3 sum = trail->found[0];
    for (int i = 1; i < FOUND_LIGHTS; i++) sum = v3_add(sum, trail->found[i]);
    return sum;
}

LANES_INLINE Vf *put_clues(Vf *clue, V3 three) {
    *clue++ = three.x, *clue++ = three.y, *clue++ = three.z;
    return clue;
}

LANES_INLINE Vf *put_lamp_clues(Vf *clue, const Shading *s, V3 heading, int first) {
    for (int i = first; i < LAMP_COUNT; i++) *clue++ = lamp_clue(s, heading, i);
    return clue;
}

LANES_INLINE V3 absorption_clues(V4 absorption, Vf escape) {
    return v3(absorption_clue(absorption.x, escape), absorption_clue(absorption.y, escape),
              absorption_clue(absorption.z, escape));
}

LANES_INLINE Vf warmth_clue(V3 light) { return 0.5f * (stops_over(light.x, 0.02f) - stops_over(light.z, 0.02f)); }

LANES_INLINE Vf *put_run_clues(Vf *clue, const Shading *s, const Trails *trail) {
    const V3 direction = v3_of(trail->direction);
    clue = put_clues(clue, heading_clues(s, direction));
    clue = put_clues(clue, heading_clues(s, v3_of(trail->wall)));
    clue = put_clues(clue, heading_clues(s, v3_of(trail->way_out)));
    clue = put_lamp_clues(clue, s, direction, 1); /* the first lamp is behind the camera */
    clue = put_lamp_clues(clue, s, v3_of(trail->way_out), 0);
    *clue++ = 4.0f * v3_dot(direction, v3_of(trail->wall)) - 3.0f;
    *clue++ = 2.0f * trail->wall.w - 1.0f;
    *clue++ = stops_over(trail->direction.w / trail->medium.escape, 0.3f) - 1.0f;
    *clue++ = stops_over(trail->absorption.w, 0.02f) + 4.0f;
    *clue++ = stops_over(trail->way_out.w, 0.02f) + 3.0f;
    return clue;
}

/* By Snell's law, the bend from the view to the run lies along the skin's normal. */
LANES_INLINE V3 entry_normal(const Trails *trail) {
    return v3_unit(v3_mad(trail->view, v3_of(trail->direction), -trail->medium.ior));
}

LANES_INLINE Vf *put_entry_clues(Vf *clue, const Shading *s, const Trails *trail) {
    const V3 normal = entry_normal(trail);
    clue = put_clues(clue, heading_clues(s, normal));
    clue = put_clues(clue, heading_clues(s, v3_scale(trail->place, vf(0.3f))));
    *clue++ = -4.0f * v3_dot(normal, trail->view) - 2.5f;
    *clue++ = 4.0f * trail->view.y + 1.5f;
    *clue++ = stops_over(trail->origin.y, 0.1f) + 1.0f;
    return clue;
}

LANES_INLINE Vf *put_candy_clues(Vf *clue, const Shading *s, const Trails *trail) {
    const Medium *medium = &trail->medium;
    const V3 absorption = absorption_clues(trail->absorption, medium->escape);
    clue = put_clues(clue, absorption);
    clue = put_clues(clue, v3_sub(absorption_clues(trail->strayed, medium->escape), absorption));
    *clue++ = trail->origin.w * (4.0f / BAND_LAST) - 2.0f;
    *clue++ = (trail->strayed.w - trail->origin.w) * (6.0f / BAND_LAST);
    *clue++ = stops_over(v3_largest(band_lookup(s, medium->row + BAND_TINT, trail->origin.w)), 0.05f);
    *clue++ = 8.0f * medium->alpha - 1.0f;
    return clue;
}

LANES_INLINE void put_light_clues(Vf *clue, const Shading *s, const Trails *trail) {
    clue = put_clues(clue, heading_clues(s, v3_scale(trail->crowd, vf(2))));
    *clue++ = 3.0f * trail->each_lamp.x - 2.0f, *clue++ = 3.0f * trail->each_lamp.y - 2.0f;
    *clue++ = 3.0f * trail->each_lamp.z - 2.0f, *clue++ = 3.0f * trail->each_lamp.w - 2.0f;
    *clue++ = brightness_clue(trail->filtered);
    *clue++ = stops_over(trail->medium.room.y, 0.02f) + 1.0f;
    *clue++ = warmth_clue(trail->medium.room);
    *clue++ = vf(0.5f * trail->rounds - 2.75f);
    for (int i = 0; i < FOUND_COUNT; i++) *clue++ = brightness_clue(trail->found[i]);
}

/* The scales and offsets only bring each clue to about 0, give or take 1, where it is learnt fastest. */
LANES_INLINE void mixer_clues(const Shading *s, const Trails *trail, Vf clue[PLAIN_CLUES]) {
    put_light_clues(put_candy_clues(put_run_clues(put_entry_clues(clue, s, trail), s, trail), s, trail), s, trail);
}

/* In place of hints, which would need it to face one way, a wrestler's mixer is told which part of the body the run is
 * in, and how much jelly lies between each end and each lamp. */
LANES_INLINE void wrestler_clues(const Shading *s, const Trails *trail, Vf clue[MIXER_CLUES - PLAIN_CLUES]) {
    for (int end = 0; end < RUN_ENDS; end++) {
        const V3 rest = trail->rest_ends[end];
        const V3 at = v3_mad(v3_of(trail->origin), v3_of(trail->direction), (float)end * trail->direction.w);
        clue = put_clues(clue, v3(6.0f * vf_abs(rest.x) - 1.2f, 4.0f * rest.y - 2.2f, 6.0f * rest.z));
        *clue++ = stops_over(vf_max(at.y, vf(0)), 0.1f) + 1.0f;
        for (int i = 0; i < LAMP_COUNT; i++) *clue++ = stops_over(depth_towards_lamp(s, i, at).span, 0.05f) + 2.0f;
    }
}

LANES_INLINE V3 thin_tint(const Trails *trail) {
    return left_after(v3_of(trail->absorption), 0.75f * trail->medium.escape);
}

/* What was found, and then the mean light through several lengths of the candy. Each is in proportion to the scene's
 * light and takes its colour from Beer-Lambert, so the mixer needs to learn neither. The last two are white, one added
 * and one taken away, for what the gloss and the sugar get wrong; the first has the tint of other candy's shade. */
LANES_INLINE void mixer_terms(const Shading *s, const Trails *trail, V3 term[MIXER_TERMS]) {
    const Medium *medium = &trail->medium;
    const V3 lamps = v3_scale(lamps_mean(s, *medium), GUESS_SHARE * (1.0f + GROWN_LAMPS * trail->grown));
    const V3 room = v3_scale(medium->room, vf(GUESS_SHARE));
    const V3 both = v3_add(lamps, room), absorption = v3_of(trail->absorption);
    const V3 thin = thin_tint(trail), middling = twice_as_far(thin);
    const V3 thick = twice_as_far(middling), strayed = left_after(v3_of(trail->strayed), 2.0f * medium->escape);
    for (int i = 0; i < FOUND_COUNT; i++) *term++ = i < FOUND_LIGHTS ? trail->found[i] : v3_mul(trail->found[i], both);
    *term++ = v3_mul(lamps, thin);
    *term++ = v3_mul(lamps, middling);
    *term++ = v3_mul(lamps, thick);
    *term++ = v3_mul(both, twice_as_far(thick));
    *term++ = v3_mul(room, middling);
    *term++ = v3_mul(both, strayed);
    *term++ = v3_mul(both, twice_as_far(twice_as_far(strayed)));
    *term++ = v3_mul(both, left_after(absorption, trail->direction.w));
    *term++ = v3_mul(v3_scale(trail->filtered, vf(3 * GUESS_SHARE)), middling);
    *term++ = v3_mul(room, thin);
    *term++ = v3_mul(both, twice_as_far(strayed));
    *term++ = v3_neg(v3_mul(both, thin));
    for (int side = -1; side <= 1; side += 2)
        *term++ = v3_mul(v3_mul(both, thin), left_in_band(s, *medium, trail->origin.w + (float)side * NEXT_BAND));
    const V3 tinted = v3_mul(both, middling);
    *term++ = v3(tinted.x, vf(0), vf(0));
    *term++ = v3(vf(0), tinted.y, vf(0));
    *term++ = v3(vf(0), vf(0), tinted.z);
    *term++ = v3_scale(v3_mad(both, trail->filtered, vf(6 * GUESS_SHARE)), vf(WHITE_SHARE));
    *term = v3_scale(both, vf(-WHITE_SHARE));
}
