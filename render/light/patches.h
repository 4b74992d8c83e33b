/* The patches of candy that face one way, and how many layers of them lie over each spot of the floor. */
#pragma once

#include "light/source.h"

static const float PRECEDENCE = 40;     /* how fast a layer's say falls with its height, per unit */
static const float PATCH_BLUR = 0.554f; /* least blur, in spacings, at which patches merge */

typedef struct {
    V3 position, normal;
    Vf facing;   /* the area that the source sees */
    Vf distance; /* to the floor, along the light */
    Vf u, v;     /* where that is on the map */
    Vf height;
    Vi body;
} Patches;

LANES_INLINE Patches patches_of(const Floor *floor, const Surfel *all, Vi index, Vec3 towards) {
    V4 place = v4_gather_at(&all->position, sizeof *all, index), area = v4_gather_at(&all->area, sizeof *all, index);
    Vf distance = vf_max(place.y, vf(0)) * (1 / towards.y);
    float scale = floor->shading->lighting.maps.x;
    return (Patches){v3_of(place),
                     v3_unit(v3_of(area)),
                     vf_abs(v3_dot(v3_of(area), v3_splat(towards))),
                     distance,
                     0.5f + (place.x - towards.x * distance) * scale,
                     0.5f + (place.z - towards.z * distance) * scale,
                     place.w,
                     vi_from(area.w)};
}

LANES_INLINE Patches load_patches(const Floor *floor, Vi index, Vec3 towards) {
    return patches_of(floor, floor->surfels.all, index, towards);
}

typedef struct {
    Vec3 facing; /* zero takes every patch */
    float ceiling;
    float least_radius, most_radius; /* of their bodies */
} Choice;

static inline int list_among(const Floor *floor, FloorLayer *layer, Choice choice, int first, int end) {
    int count = 0;
    for (int i = first; i < end; i++) {
        const Surfel *patch = &floor->surfels.all[i];
        float radius = floor->sizes[(int)patch->body].x;
        layer->lit[count] = i;
        count += (vec3_dot(patch->area, choice.facing) >= 0) & (patch->position.y > -BELOW_FLOOR) &
                 (patch->position.y < choice.ceiling) & (radius >= choice.least_radius) & (radius < choice.most_radius);
    }
    for (int i = count; count && i < count + LANES; i++) layer->lit[i] = layer->lit[0];
    return count;
}

static inline int list_patches(const Floor *floor, FloorLayer *layer, Choice choice) {
    return list_among(floor, layer, choice, 0, floor->surfels.count);
}

static inline int list_close_patches(const Floor *floor, FloorLayer *layer, Choice choice) {
    return list_among(floor, layer, choice, floor->surfels.count, floor->surfels.count + floor->surfels.close_count);
}

/* Of several layers the lowest has the last word on the colour. */
LANES_INLINE Vf precedence(const Patches *p) { return vf_exp(-PRECEDENCE * vf_max(p->position.y, vf(0))); }

/* Adds each patch's amount, for a unit of area that faces the lamp, to the four texels round its spot. */
LANES_INLINE void add_to_spots(Vec4 *map, const Patches *p, V4 amount, float density, int count) {
    Vf x = p->u * (float)OVERLAP_SIZE - 0.5f, y = p->v * (float)OVERLAP_SIZE - 0.5f;
    Vf at_x = vf_clamp(x, 0, OVERLAP_SIZE - 1.001f), at_y = vf_clamp(y, 0, OVERLAP_SIZE - 1.001f);
    Vf left = vf_floor(at_x), top = vf_floor(at_y), right = at_x - left;
    Vf cover = vf_select((x == at_x) & (y == at_y), p->facing * density, vf(0));
    Vf lower = cover * (at_y - top), upper = cover - lower;
    Row amounts[LANES], shares[LANES];
    v4_store_rows(amounts, amount);
    v4_store_rows(shares, (V4){upper - upper * right, upper * right, lower - lower * right, lower * right});
    Vi at = vi_from(top * (float)OVERLAP_SIZE + left);
    for (int lane = 0; lane < min_i(LANES, count); lane++) {
        Row *texel = (Row *)map + at[lane], *below = texel + OVERLAP_SIZE;
        texel[0] += amounts[lane] * shares[lane][0], texel[1] += amounts[lane] * shares[lane][1];
        below[0] += amounts[lane] * shares[lane][2], below[1] += amounts[lane] * shares[lane][3];
    }
}

static inline float spot_density(const Floor *floor, Vec3 towards) {
    return square_f(OVERLAP_SIZE * floor->shading->lighting.maps.x) / towards.y;
}

/* Sums the layers of candy over each spot, their precedence and their distance. */
static inline void count_overlap(const Floor *floor, FloorLayer *layer, Vec3 towards, int count) {
    memset(layer->overlap, 0, sizeof(Vec4) * OVERLAP_SIZE * OVERLAP_SIZE);
    for (int first = 0; first < count; first += LANES) {
        Patches p = load_patches(floor, vi_load(layer->lit + first), towards);
        add_to_spots(layer->overlap, &p, (V4){vf(1), precedence(&p), p.distance, vf(0)}, spot_density(floor, towards),
                     count - first);
    }
}

/* Layers over one spot divide its light between them, and blur it alike: else a foot would print its sharp outline
 * inside the soft shadow of the belly. */
typedef struct {
    Vf layers;
    Vf blocking, sending; /* the areas for which a patch takes light, and gives it back */
    Vf distance;
} Overlap;

LANES_INLINE Overlap overlap_at(const FloorLayer *layer, const Patches *p) {
    V4 sums = map_sample(&(Map){layer->overlap, OVERLAP_SIZE}, p->u, p->v);
    Vf area = p->facing / vf_max(sums.x, vf(1)), layered = vf_smoothstep(1, 1.4f, sums.x);
    return (Overlap){sums.x, area, area * vf_lerp(vf(1), precedence(p) * sums.x / (sums.y + 1e-30f), layered),
                     vf_lerp(p->distance, sums.z / (sums.x + 1e-6f), layered)};
}
