/* Inside candy, without noise: a cone's passage through it, the light that is scattered into it, and its way out. */
#pragma once

#include "shade/skin.h"
#include "shade/world.h"

/* All are fitted to the path tracer. On the way in: */
#define ENTRY_SPREAD 3.11f /* against what refraction alone makes of the skin's roughness */
#define ENTRY_ROUGH 22.5f  /* but less for a rougher skin, whose light counts as scattered */
#define ENTRY_BEND 0.0641f /* share of the normal's turn across a pixel that widens the cone */

/* Scattered light: */
#define ROUGH_SCATTER 0.3f    /* a rough cone counts as scattered by this optical depth, for its spread squared... */
#define ALPHA_SCATTER 3.34f   /* ...and the wall's alpha squared */
#define WANDER_ALONG 1.36f    /* how far along its run a ray is when it starts to wander, in runs */
#define HALO_GAIN 0.268f      /* of a lamp's light, in the halo that forward scattering gives it */
#define HALO_WIDTH 0.0945f    /* as one less the cosine... */
#define HALO_SPREAD 0.0334f   /* ...and more for each radian of the cone's spread */
#define HALO_BEND 0.534f      /* refraction moves the halo towards the wall's normal */
#define HALO_FACING 1.94f     /* and a wall that faces the lamp lets more of it in */
#define HALO_GLOW 0.49f       /* the rest of its light is the room's, this far towards the glow behind the candy */
#define HALO_DEPTH 0.755f     /* such light has crossed this share of the run... */
#define HALO_DETOUR 0.65f     /* ...and this many escape lengths */
#define STRAY_GRAZE 0.94f     /* near a wall, scattered light also comes the long way round... */
#define STRAY_ESCAPE 45.1f    /* ...which is this many escape lengths */
#define TRAPPED_ESCAPE 0.589f /* the same way, for a reflection that is not followed */
#define TRAPPED_LAMPS 0.699f  /* it finds this share of the lamps' light... */
#define TRAPPED_GLOW 0.276f   /* ...and the room's, this far towards the glow */

/* At the far wall: */
#define SPREAD_ON_WALL 1.39f     /* how much the wall's normal varies under a cone, for each radian of its spread */
#define CRITICAL_SOFTNESS 0.634f /* the same variation, as a change of the cosine near the critical angle */
#define BLUR_SHARE 0.18f         /* a very wide cone leaves by this share, whatever its axis does */
#define BLUR_RATE 3.07f          /* how soon it is that wide, for each radian of its spread... */
#define BLUR_ALPHA 0.34f         /* ...and of the wall's roughness */
#define OUT_SPREAD 1.71f         /* of the cone that leaves, against Snell's law */
#define OUT_WALL 0.373f          /* and what the wall's variation adds to it */
#define INNER_WALL 0.776f        /* or to the cone that is reflected */

/* The candy that a cone is in. */
struct Medium {
    V3 flavour;
    Vf row, lock, scattering;
    Vf ior, alpha; /* of its wall, from inside */
    Vf escape;     /* how far scattered light goes, on average, before it is out */
};

struct Exit {
    V3 direction;
    Vf share, spread;   /* of the light that leaves */
    V3 inner_direction; /* and of the rest */
    Vf inner_spread;
};

/* The width of the cone that goes in. */
SHADE Vf entry_spread(Vf alpha, Vf bend, Vf ior) {
    return ENTRY_SPREAD * (1.0f - 1.0f / ior) * hypot2(alpha / (1.0f + ENTRY_ROUGH * alpha), ENTRY_BEND * bend);
}

/* The mean absorption between two columns, for a ray that came in at column `entry`. */
SHADE V3 mean_absorption(ShadingRef s, Medium medium, Vf entry, Vf from, Vf to) {
    Vf middle = vf_lerp(0.5f * (from + to), entry, medium.lock);
    Vf reach = vf_max(0.5f * vf_abs(to - from) * (1.0f - medium.lock), vf(0.25f));
    Vf low = vf_clamp(middle - reach, 0.0f, BAND_LAST - 0.6f), high = vf_clamp(middle + reach, 0.5f, BAND_LAST - 0.1f);
    V3 integral =
        v3_sub(band_lookup(s, medium.row + BAND_INTEGRAL, high), band_lookup(s, medium.row + BAND_INTEGRAL, low));
    return v3_mul(v3_scale(integral, 1.0f / (high - low)), medium.flavour);
}

/* The light that is left of a wandering ray's by the time it finds a way out. */
SHADE V3 escape_transmittance(Medium medium, V3 absorption) {
    V3 loss = v3_mad(v3_all(vf(1.0f)), absorption, medium.escape);
    return v3(1.0f / loss.x, 1.0f / loss.y, 1.0f / loss.z);
}

/* The absorption that such a ray meets, if it came in at column `entry` and was last known at `column`. */
SHADE V3 wander_absorption(ShadingRef s, Medium medium, Vf entry, Vf column) {
    Vf strayed = vf_lerp(entry, column, WANDER_ALONG * (1.0f - medium.lock));
    return v3_mul(band_lookup(s, medium.row + BAND_WANDER, strayed), medium.flavour);
}

/* A ray that has crossed candy still heads mostly away from the camera, where the backdrop is brightest. */
SHADE V3 room_radiance(ShadingRef s, float ahead) {
    return v3_lerp(v3_uniform(LIGHTING(s).room), v3_uniform(LIGHTING(s).glow), vf(ahead));
}

/* What a ray finds that is scattered forwards, and leaves by a wall with this normal: each lamp as a wide halo. */
SHADE V3 halo_radiance(ShadingRef s, V3 direction, V3 normal, Vf spread) {
    V3 heading = v3_unit(v3_mad(direction, normal, vf(-HALO_BEND)));
    Vf width = HALO_WIDTH + HALO_SPREAD * spread, strength = (HALO_GAIN / (4.0f * PI)) * width * (width + 2.0f);
    V3 sum = room_radiance(s, HALO_GLOW);
    for (int i = 0; i < LAMP_COUNT; i++) {
        V3 towards = v3_uniform(LIGHTING(s).lamps[i].direction);
        Vf let_in = vf_max(1.0f + HALO_FACING * v3_dot(normal, towards), vf(0.0f)) * LIGHTING(s).lamps[i].direction.w;
        sum = v3_mad(sum, v3_uniform(LIGHTING(s).lamps[i].radiance),
                     strength * let_in / vf_square(width + 1.0f - v3_dot(heading, towards)));
    }
    return sum;
}

/* Beer-Lambert over a straight run to a wall, and the light that is scattered into the run. */
SHADE Layer candy_passage(ShadingRef s, Medium medium, V3 absorption, V3 strayed, V3 direction, V3 normal, Vf run,
                          Vf spread) {
    Vf roughness = ROUGH_SCATTER * spread * spread + ALPHA_SCATTER * vf_square(medium.alpha);
    Vf unscattered = vf_exp(-medium.scattering * run - roughness), grazing = 1.0f - v3_dot(direction, normal);
    V3 prompt = v3_mul(halo_radiance(s, direction, normal, spread),
                       v3_exp(v3_scale(absorption, -(HALO_DEPTH * run + HALO_DETOUR * medium.escape))));
    V3 late = v3_mul(v3_uniform(LIGHTING(s).mean), escape_transmittance(medium, v3_scale(strayed, vf(STRAY_ESCAPE))));
    Layer layer;
    layer.light = v3_scale(v3_mad(prompt, late, STRAY_GRAZE * grazing), 1.0f - unscattered);
    layer.pass = v3_scale(v3_exp(v3_scale(absorption, -run)), unscattered);
    return layer;
}

/* What a cone that is followed no further finds outside, on average. */
SHADE V3 untraced_radiance(ShadingRef s) {
    V3 lamps = v3_sub(v3_uniform(LIGHTING(s).mean), v3_uniform(LIGHTING(s).room));
    return v3_mad(room_radiance(s, TRAPPED_GLOW), lamps, vf(TRAPPED_LAMPS));
}

/* The same for one that has still to find its way out. */
SHADE V3 trapped_radiance(ShadingRef s, Medium medium, V3 strayed) {
    return v3_mul(untraced_radiance(s), escape_transmittance(medium, v3_scale(strayed, vf(TRAPPED_ESCAPE))));
}

/* A cone meets the rough wall, whose `normal` points out. Near the critical angle only some facets let it through, and
 * x / sqrt(x^2 + alpha^2) is exactly how many under GGX; so total internal reflection sets in softly. */
SHADE Exit candy_exit(Medium medium, V3 direction, V3 normal, Vf spread) {
    Vf cosine = vf_saturate(v3_dot(direction, normal)), critical = vf_sqrt(1.0f - 1.0f / vf_square(medium.ior));
    Vf wall = hypot2(medium.alpha, SPREAD_ON_WALL * spread), width = CRITICAL_SOFTNESS * wall + 0.001f;
    Vf past = cosine - critical, softened = hypot2(past, width);
    Vf leaving = vf_min(critical + 0.5f * (past + softened), vf(1.0f));
    Vf out_cosine = vf_max(snell_cosine(leaving, 1.0f / medium.ior), vf(0.02f));
    V3 sideways = v3_unit(v3_mad(direction, normal, -v3_dot(direction, normal)));
    Vf turning = medium.ior * leaving / out_cosine;
    Exit way;
    way.direction = v3_unit(v3_mad(v3_scale(normal, out_cosine), sideways, vf_sqrt(1.0f - out_cosine * out_cosine)));
    way.share = vf_ease(0.5f + 0.5f * past / softened) * (1.0f - fresnel(leaving, 1.0f / medium.ior));
    way.share = vf_lerp(way.share, vf(BLUR_SHARE), vf_saturate(BLUR_RATE * spread + BLUR_ALPHA * medium.alpha));
    way.spread = hypot2(OUT_SPREAD * medium.ior * spread,
                        OUT_WALL * wall * vf_sqrt(vf_abs((turning - 1.0f) * (medium.ior * leaving - out_cosine))));
    way.inner_direction = v3_unit(v3_mad(direction, normal, -2.0f * vf_max(cosine, vf(0.02f))));
    way.inner_spread = hypot2(spread, INNER_WALL * wall);
    return way;
}
