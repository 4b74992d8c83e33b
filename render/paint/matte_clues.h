/* What a set's mixer is told of a matte spot, and what it may mend the spot's light with. They take the first lamp for
 * the key, and a stand-in's first two balls for its trunk and its head. Any change here needs
 * scripts/train-mixer sumo-set. */
#pragma once

#include "paint/mending.h"
#include "shade/matte.h"

enum { BALL_TRUNK, BALL_HEAD };

enum { SHADOW_CLUES = 7, NEARNESS_CLUES = 5 };

LANES_INLINE Vf *put_spot_clues(Vf *clue, const Shading *s, Spot spot, const Matte *matte) {
    const Vf radius = hypot2(spot.position.x, spot.position.z);
    const V3 place = heading_clues(s, v3_scale(spot.position, 1.0f / (radius + 2.0f)));
    clue = put_clues(clue, heading_clues(s, spot.normal));
    clue = put_clues(clue, v3(2.0f * place.x, 2.0f * place.z, levelled(4.0f * spot.position.y)));
    *clue++ = levelled(radius - 1.5f);
    *clue++ = 2.0f * matte->main_seen - 1.0f;
    *clue++ = 4.0f * matte->rest_seen.y - 3.0f;
    *clue++ = 3.0f * beam_share(s, 0, spot.position) - 2.0f;
    *clue++ = vf(4 * (1 - s->lighting.lamps[1].beam_edge.z));
    *clue++ = levelled(8.0f * (1.0f - matte->contact.w));
    for (int i = 0; i < LAMP_COUNT; i++) {
        const Vf lit = vf_saturate(20.0f * matte->shares[i]); /* without it the depth may have been skipped */
        *clue++ = lit * levelled(5.0f * matte->depths[i].span);
        *clue++ = lit * levelled(30.0f * matte->depths[i].balls);
    }
    return clue;
}

/* 1 at no distance, and 0 from this many of a ball's radii. */
LANES_INLINE Vf within(Vf distance2, Vec4 ball, float radii) {
    return vf_square(vf_max(1.0f - distance2 * (1 / square_f(radii * ball.w)), vf(0)));
}

LANES_INLINE V3 across(V3 offset, V3 direction) { return v3_mad(offset, direction, -v3_dot(offset, direction)); }

/* Where the key's ray passes the body, so that its belt's shadow and its caustics can be learnt. */
LANES_INLINE void add_shadow_clues(Vf *clue, const Lamp *key, const Caster *caster, V3 position) {
    const Vec4 trunk = caster->balls[BALL_TRUNK], head = caster->balls[BALL_HEAD];
    const Vec3 spine = vec3_unit(vec3_sub(vec3_of(head), vec3_of(trunk)));
    const V3 towards = v3_uniform(key->direction), to_trunk = v3_sub(v3_uniform(trunk), position);
    const V3 past_trunk = across(to_trunk, towards), past_head = across(v3_sub(v3_uniform(head), position), towards);
    const Vf along = v3_dot(to_trunk, towards), ahead = vf_ease(1.0f + along * (0.5f / trunk.w));
    const Vf near = ahead * within(v3_dot(past_trunk, past_trunk), trunk, 2.4f);
    *clue++ += 3.0f * near;
    *clue++ += 3.0f * ahead * within(v3_dot(past_head, past_head), head, 2.4f);
    *clue++ += near * v3_dot(past_trunk, v3_splat(spine)) * (4 / trunk.w);
    *clue++ += near * v3_dot(past_trunk, v3_uniform(key->right)) * (3 / trunk.w);
    *clue++ += near * levelled(along * (0.5f / trunk.w) - 1.0f);
    *clue++ += near * (3 * vec3_dot(spine, vec3_of(key->direction)) - 1.5f);
    *clue += near * (caster->absorption.z - caster->absorption.x - 3);
}

/* Where the trunk is, from the spot. */
LANES_INLINE void add_nearness_clues(Vf *clue, const Shading *s, const Caster *caster, Spot spot) {
    const Vec4 trunk = caster->balls[BALL_TRUNK];
    const V3 to_trunk = v3_sub(v3_uniform(trunk), spot.position);
    const Vf near = within(v3_dot(to_trunk, to_trunk), trunk, 4);
    const V3 heading = heading_clues(s, v3_scale(to_trunk, near * (0.7f / trunk.w)));
    *clue++ += heading.x, *clue++ += heading.y, *clue++ += heading.z;
    *clue++ += 3.0f * near;
    *clue += near * (caster->absorption.z - caster->absorption.x - 3);
}

LANES_INLINE V3 *put_primaries(V3 *term, V3 light) {
    *term++ = v3(light.x, vf(0), vf(0)), *term++ = v3(vf(0), light.y, vf(0)), *term++ = v3(vf(0), vf(0), light.z);
    return term;
}

LANES_INLINE void put_matte_terms(V3 *term, const Shading *s, Spot spot, const Matte *matte) {
    const V3 albedo = v3_scale(matte->albedo, 0.5f * (1.0f - spot.cut));
    const V3 key = v3_mul(albedo, v3_scale(lamp_strength(s, 0), matte->shares[0] * matte->main_seen));
    const V3 pool =
        v3_mul(albedo, v3_scale(v3_uniform(s->lighting.mean), 0.1f + 0.4f * beam_share(s, 0, spot.position)));
    term = put_primaries(term, v3_scale(key, vf(0.4f)));
    term = put_primaries(term, pool);
    for (int i = 0; i < LAMP_COUNT; i++) *term++ = v3_mul(albedo, matte->directs[i]);
    for (int i = 1; i < LAMP_COUNT; i++)
        *term++ = v3_mul(albedo, v3_scale(lamp_strength(s, i), 0.5f * matte->shares[i]));
    *term++ = v3_mul(albedo, matte->around);
    *term++ = v3_mul(albedo, v3_of(matte->contact));
    *term = v3_scale(matte->light, 0.4f * (1.0f - spot.cut));
}

LANES_INLINE void matte_clues(const Shading *s, Spot spot, const Matte *matte, Mending *mending) {
    Vf *clue = put_spot_clues(mending->clues, s, spot, matte);
    for (int i = 0; i < SHADOW_CLUES + NEARNESS_CLUES; i++) clue[i] = vf(0);
    for (const Caster *at = s->lighting.casters; at < s->lighting.casters + CASTER_COUNT && at->bounds.w > 0; at++) {
        add_shadow_clues(clue, &s->lighting.lamps[0], at, spot.position);
        add_nearness_clues(clue + SHADOW_CLUES, s, at, spot);
    }
    put_matte_terms(mending->terms, s, spot, matte);
}
