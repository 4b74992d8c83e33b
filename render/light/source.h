/* One lamp's light on its way to the floor's maps. */
#pragma once

#include "light/floor.h"
#include "shade/skin.h"

#define LOWEST_LAMP 0.05f /* the sine of the elevation below which a lamp casts no shadow */

typedef struct {
    Vec3 direction; /* towards it */
    Vec3 share;     /* of the floor's light, for a unit of area that faces it */
    float blur;     /* for each unit of distance */
    const Lamp *lamp;
    bool focused, main;
    bool thin_lenses; /* the floor's `bends` are those of these bodies */
    bool filtered;    /* the large bodies have been cast, and these are the small ones */
} Source;

enum { TAKEN, FOCUSED, FILTER, SPLAT_KINDS };

typedef struct {
    Vec4 places[FLOOR_BATCH], amounts[FLOOR_BATCH];
} Splats;

LANES_INLINE V3 absorption_at(const Floor *floor, Vi body, Vf height) {
    V4 flavour = v4_gather_at(&floor->media->flavour, sizeof(BodyMedium), body);
    Vf columns = v4_gather_at(&floor->media->escape, sizeof(BodyMedium), body).z;
    return v3_mul(band_lookup(floor->shading, flavour.w + BAND_ABSORPTION, height * columns), v3_of(flavour));
}

/* An amount for the shadow map. */
LANES_INLINE V4 from_source(const Source *source, V3 light) {
    return v4_of(light, source->main ? vf(0) : (light.x + light.y + light.z) * (1.0f / 3));
}

LANES_INLINE void put(Splats *splats, int at, Vf u, Vf v, Vf blur, V4 amount) {
    v4_store_rows(splats->places + at, (V4){u, v, blur, vf(0)});
    v4_store_rows(splats->amounts + at, amount);
}

/* Casts the bodies in the floor's tracer. */
void LANES_NAME(floor_trace_locked)(Floor *floor, const Source *source);
