/* A ray of a lamp's light on its way through locked candy. */
#pragma once

#include "light/source.h"

typedef struct {
    Vec3 origin;
    float first; /* the height at which it first went in */
    Vec3 direction;
    float body; /* that it last went into; negative for none */
    float aim_x, aim_z;
    float cosine, height; /* at which it went into that body, and the rest height of the band that colours it */
} Photon;

/* Each takes at most FLOOR_BATCH photons through the floor's large bodies, and leaves each at the last wall that it
 * met: the first by their trees, and the second by their fields. */
void LANES_NAME(photons_trace)(const Floor *floor, Photon *photons, int count);
void LANES_NAME(photons_march)(const Floor *floor, Vec3 towards_lamp, Photon *photons, int count);

static inline void photons_fly(const Floor *floor, Vec3 towards_lamp, Photon *photons, int count) {
    if (floor->tracer)
        LANES_NAME(photons_trace)(floor, photons, count);
    else
        LANES_NAME(photons_march)(floor, towards_lamp, photons, count);
}

/* Where a photon that has flown meets the floor's map. The rest holds only for one that has `met` candy. */
typedef struct {
    Mask met;
    Vf u, v;
    V3 colour;
    Vf height; /* the mean of those at which it first went in and last came out */
} Landing;

LANES_INLINE Landing photons_land(const Floor *floor, const Photon *all, Vi index) {
    const V4 place = v4_gather_at(&all->origin, sizeof *all, index),
             way = v4_gather_at(&all->direction, sizeof *all, index);
    const V4 past = v4_gather_at(&all->aim_x, sizeof *all, index);
    const V3 spot = v3_mad(v3_of(place), v3_of(way), place.y / vf_max(-way.y, vf(0.02f)));
    const float scale = floor->shading->lighting.maps.x;
    const Vi body = vi_from(vf_max(way.w, vf(0)));
    const V4 lock = v4_gather_at(floor->locks, sizeof(Vec4), body);
    const V3 colour = v3_scale(v3_exp(v3_scale(absorption_at(floor, body, past.w), -lock.z)),
                               lock.w * (1.0f - fresnel(vf_clamp(past.z, 0.02f, 1), lock.y)));
    return (Landing){way.w >= 0.0f, 0.5f + spot.x * scale, 0.5f + spot.z * scale, colour, 0.5f * (place.y + place.w)};
}
