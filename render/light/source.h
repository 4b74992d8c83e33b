/* One lamp's light on its way to the floor's maps. */
#pragma once

#include "light/floor.h"
#include "light/grids.h"
#include "shade/skin.h"

#define LOWEST_LAMP 0.05f /* the sine of the elevation below which a lamp casts no shadow */

typedef struct {
    Vec3 direction; /* towards it */
    Vec3 share;     /* of the floor's light, for a unit of area that faces it */
    float blur;     /* for each unit of distance */
    const Lamp *lamp;
    bool focused, main;
    bool filtered; /* the large bodies have been cast, and these are the small ones */
} Source;

/* The first two go to the filter, and the rest to the source's map. */
enum { FILTER_FOCUSED, FILTER, TAKEN, FOCUSED, SPLAT_KINDS };

typedef struct {
    Vec4 places[FLOOR_BATCH], amounts[FLOOR_BATCH];
} Splats;

LANES_INLINE V3 absorption_at(const Floor *floor, Vi body, Vf height) {
    V4 flavour = v4_gather_at(&floor->media->flavour, sizeof(BodyMedium), body);
    Vf columns = v4_gather_at(&floor->media->escape, sizeof(BodyMedium), body).z;
    return v3_mul(band_lookup(floor->shading, flavour.w + BAND_ABSORPTION, height * columns), v3_of(flavour));
}

LANES_INLINE void put(Splats *splats, int at, Vf u, Vf v, Vf blur, V4 amount) {
    v4_store_rows(splats->places + at, (V4){u, v, blur, vf(0)});
    v4_store_rows(splats->amounts + at, amount);
}

LANES_INLINE void put_light(Splats *splats, int at, Vf u, Vf v, Vf blur, V3 light) {
    put(splats, at, u, v, blur, v4_of(light, vf(0)));
}

/* A ray's way from the candy to the floor's map. */
typedef struct {
    Vf u, v, distance;
    Vf stretch; /* of the lamp's blur, by its slant */
    Vf share;   /* none for a ray that rises */
} Fall;

LANES_INLINE Fall fall_from(const Floor *floor, const Source *source, V3 out, V3 onwards) {
    const float scale = floor->shading->lighting.maps.x;
    Vf descent = vf_max(-onwards.y, vf(0.1f)), distance = vf_max(out.y, vf(0)) / descent;
    return (Fall){0.5f + (out.x + onwards.x * distance) * scale, 0.5f + (out.z + onwards.z * distance) * scale,
                  distance, vf_sqrt(source->direction.y / descent), vf_smoothstep(0, 0.2f, -onwards.y)};
}

static inline Pyramid *map_of(Floor *floor, const Source *source) {
    return source->main ? &floor->shadow.pyramid : &floor->others;
}

static inline void splat_kinds(Floor *floor, const Source *source, const Splats *splats, int first, int last,
                               int count) {
    for (int k = first; k <= last; k++) {
        Pyramid *map = k <= FILTER ? &floor->filter : map_of(floor, source);
        LANES_NAME(pyramid_splat)(map, splats[k].places, splats[k].amounts, count);
    }
}

/* Each casts the large bodies; the first casts the small ones instead, if the source is filtered. */
void LANES_NAME(floor_cast_patches)(Floor *floor, const Source *source);
void LANES_NAME(floor_trace_locked)(Floor *floor, const Source *source, GridsKind kind);
