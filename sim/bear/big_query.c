/* What the big bear is asked. */
#include "bear/big_inner.h"
#include "hash.h"

Box big_bounds(const BigBear *big) {
    Box bounds = box_empty();
    for (const Lump *lump = big->lumps; lump < big->lumps + BIG_LUMPS; lump++)
        if (lump->exists) bounds = box_union(bounds, lump->hull.bounds);
    return bounds;
}

int big_touch(const BigBear *big, Vec3 centre, float radius, float margin, JellyTouch touches[BIG_MAX_TOUCHES]) {
    int count = 0;
    for (const Lump *lump = big->lumps; lump < big->lumps + BIG_LUMPS; lump++) {
        JellyTouch found[HULL_TOUCHES];
        int more = lump->exists ? hull_touch(&lump->hull, centre, radius, margin, found) : 0;
        for (int i = 0; i < more; i++) {
            int at = count;
            for (; at > 0 && touches[at - 1].separation > found[i].separation; at--)
                if (at < BIG_MAX_TOUCHES) touches[at] = touches[at - 1];
            if (at < BIG_MAX_TOUCHES) touches[at] = found[i];
            count = min_i(count + 1, BIG_MAX_TOUCHES);
        }
    }
    return count;
}

void big_clear_loads(BigBear *big) {
    for (Lump *lump = big->lumps; lump < big->lumps + BIG_LUMPS; lump++) jelly_clear_loads(lump->jelly);
}

Vec3 big_rest_at(const JellyAnchor *anchor) { return jelly_rest_at(anchor); }
bool big_owns(const BigBear *big, const JellyAnchor *anchor) { return anchor->jelly == big_jelly(big); }
float big_landing(const BigBear *big) { return big->play.landing; }

Vec3 big_place(const BigBear *big, Vec3 rest, float between) {
    JellyAnchor anchor = jelly_anchor(big_jelly(big), rest);
    return jelly_position_then(&anchor, between);
}

bool big_pick(const BigBear *big, Ray ray, BigHit *hit) {
    HullHit nearest = {.distance = 1e30f};
    Jelly *jelly = NULL;
    for (const Lump *lump = big->lumps; lump < big->lumps + BIG_LUMPS; lump++)
        if (lump->exists && hull_pick(&lump->hull, ray, &nearest)) jelly = lump->jelly;
    if (!jelly) return false;
    *hit = (BigHit){.anchor = jelly_anchor(jelly, nearest.rest),
                    .point = vec3_mad(ray.origin, ray.direction, nearest.distance),
                    .normal = nearest.normal,
                    .direction = ray.direction,
                    .distance = nearest.distance};
    return true;
}

float big_motion(const BigBear *big) { return sqrtf(big_jelly(big)->mean_square_speed); }

float big_top_speed(const BigBear *big) {
    float top = 0;
    for (const Lump *lump = big->lumps; lump < big->lumps + BIG_LUMPS; lump++)
        if (lump->exists) top = max_f(lump->jelly->top_speed, top);
    return top;
}

BigState big_state(const BigBear *big) {
    const Jelly *bear = big_jelly(big);
    BigState state = {
        .min_det = bear->min_det, .scale = bear->scale, .bites = big->play.bites, .asleep = big_asleep(big)};
    float volume = 0, rest_volume = 0;
    for (const Lump *lump = big->lumps; lump < big->lumps + BIG_LUMPS; lump++) {
        if (!lump->exists) continue;
        state.pieces += lump != big->lumps;
        state.kinetic_energy += jelly_kinetic_energy(lump->jelly);
        state.min_det = min_f(state.min_det, lump->jelly->min_det);
        volume += mesh_volume(&lump->hull.skin.mesh);
        rest_volume += lump->hull.rest_volume * square_f(lump->jelly->scale) * lump->jelly->scale;
    }
    state.volume_ratio = rest_volume > 0 ? volume / rest_volume : 1;
    return state;
}

uint64_t big_hash(const BigBear *big, uint64_t hash) {
    const float settings[2] = {big->firmness, big->wobble};
    hash = hash_bytes(hash_bytes(hash, settings, sizeof settings), &big->play, sizeof big->play);
    hash = hash_bytes(hash, big->bites, sizeof(Bite) * (size_t)big->play.bites);
    for (const Lump *lump = big->lumps; lump < big->lumps + BIG_LUMPS; lump++)
        if (lump->exists) hash = jelly_hash(lump->jelly, hash);
    return hash;
}
