/* Inside candy, without noise: a cone's passage through it, the light that is scattered into it, and its way out. */
#pragma once

#include "shade/skin.h"
#include "shade/world.h"

/* All are fitted to the path tracer. On the way in: */
#define ENTRY_SPREAD 8.14f /* against what refraction alone makes of the skin's roughness */
#define ENTRY_ROUGH 47.7f  /* but less for a rougher skin, whose light counts as scattered */
#define ENTRY_BEND 0.0641f /* share of the normal's turn across a pixel that widens the cone */

/* Scattered light: */
#define ROUGH_SCATTER 1.03f  /* a rough cone counts as scattered by this optical depth, for its spread squared... */
#define ALPHA_SCATTER 3.39f  /* ...and the wall's alpha squared */
#define WANDER_ALONG 1.32f   /* how far along its run a ray is when it starts to wander, in runs */
#define HALO_EVEN 0.181f     /* share of a lamp's light that it finds whichever way it heads */
#define HALO_GAIN 0.319f     /* and the share in the halo that forward scattering gives the lamp */
#define HALO_WIDTH 0.0766f   /* its width, as one less the cosine */
#define HALO_BEND 0.485f     /* refraction moves the halo towards the wall's normal */
#define HALO_DETOUR 1.64f    /* lamp light has crossed this many escape lengths, from wherever it came in... */
#define HALO_ROUND 2.3f      /* ...and up to this many more where the run grazes a wall and the light came round it */
#define HALO_GRAZE 0.697f    /* there is up to this much more of it there */
#define ROOM_GAIN 1.23f      /* the room's has crossed about the run, and there is this much of it... */
#define ROOM_RISE 0.149f     /* ...and more on the way up... */
#define ROOM_AHEAD 0.353f    /* ...and towards the backdrop's glow */
#define STRAY_SHARE 0.0378f  /* this share also comes the long way round... */
#define STRAY_ESCAPE 5.4f    /* ...which is this many escape lengths... */
#define STRAY_ROOM 4.73f     /* ...and finds this much of the room's light beside the lamps' */
#define TRAPPED_ESCAPE 3.75f /* a reflection that is not followed goes this many escape lengths... */
#define TRAPPED_LAMPS 0.78f  /* ...and finds this share of the lamps' light... */
#define TRAPPED_ROOM 1.68f   /* ...and of the room's */

/* At the far wall: */
#define SPREAD_ON_WALL 1.9f      /* how much the wall's normal varies under a cone, for each radian of its spread */
#define CRITICAL_SOFTNESS 0.814f /* the same variation, as a change of the cosine near the critical angle */
#define OUT_SOFTNESS 0.387f      /* and the same for the direction of what leaves there */
#define BLUR_RATE 1.88f   /* the share of a cone that stays in, whatever its axis does, for each radian of spread */
#define OUT_SPREAD 0.87f  /* of the cone that leaves, against Snell's law */
#define OUT_WALL 0.409f   /* and what the wall's variation adds to it */
#define INNER_WALL 0.759f /* or to the cone that is reflected */

/* The candy that a cone is in. */
struct Medium {
    V3 flavour;
    Vf row, lock, scattering;
    Vf ior, alpha; /* of its wall, from inside */
    Vf escape;     /* how far scattered light goes, on average, before it is out */
    V3 room;       /* the mean radiance round it, with its neighbours and without the lamps */
    Vf lamplight;  /* the share of the lamps' light that reaches it */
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

/* The mean radiance of the lamps, over all directions, where the candy is. */
SHADE V3 lamps_mean(ShadingRef s, Medium medium) {
    return v3_scale(v3_sub(v3_uniform(LIGHTING(s).mean), v3_uniform(LIGHTING(s).room)), medium.lamplight);
}

/* The lamps' light that a scattered ray finds, if it leaves by a wall with this normal: a halo round each. */
SHADE V3 halo_radiance(ShadingRef s, Medium medium, V3 direction, V3 normal) {
    V3 heading = v3_unit(v3_mad(direction, normal, vf(-HALO_BEND))), sum = v3_all(vf(0.0f));
    for (int i = 0; i < LAMP_COUNT; i++) {
        Vec4 towards = LIGHTING(s).lamps[i].direction;
        sum = v3_mad(sum, v3_uniform(LIGHTING(s).lamps[i].radiance),
                     towards.w / vf_square(HALO_WIDTH + 1.0f - v3_dot(heading, v3_uniform(towards))));
    }
    return v3_mad(v3_scale(lamps_mean(s, medium), vf(HALO_EVEN)), sum,
                  medium.lamplight * (HALO_GAIN / (4.0f * PI) * HALO_WIDTH * (HALO_WIDTH + 2.0f)));
}

/* Beer-Lambert over a straight run to a wall, and the light that is scattered into the run. */
SHADE Layer candy_passage(ShadingRef s, Medium medium, V3 absorption, V3 strayed, V3 direction, V3 normal, Vf run,
                          Vf spread) {
    Vf roughness = ROUGH_SCATTER * spread * spread + ALPHA_SCATTER * vf_square(medium.alpha);
    Vf unscattered = vf_exp(-medium.scattering * run - roughness);
    V3 straight = v3_exp(v3_scale(absorption, -run));
    Vf grazing = 1.0f - v3_dot(direction, normal), detour = (HALO_DETOUR + HALO_ROUND * grazing) * medium.escape;
    V3 found = v3_mul(v3_scale(halo_radiance(s, medium, direction, normal), 1.0f + HALO_GRAZE * grazing),
                      v3_exp(v3_scale(absorption, -detour)));
    Vf brighter =
        ROOM_RISE * (direction.y + normal.y) + ROOM_AHEAD * v3_dot(direction, v3_uniform(LIGHTING(s).glow_direction));
    found = v3_mad(found, v3_mul(medium.room, straight), ROOM_GAIN + brighter);
    V3 late = v3_mul(v3_mad(lamps_mean(s, medium), medium.room, vf(STRAY_ROOM)),
                     escape_transmittance(medium, v3_scale(strayed, vf(STRAY_ESCAPE))));
    Layer layer;
    layer.light = v3_scale(v3_mad(found, late, vf(STRAY_SHARE)), 1.0f - unscattered);
    layer.pass = v3_scale(straight, unscattered);
    return layer;
}

/* What a cone that is followed no further finds outside, on average. */
SHADE V3 untraced_radiance(ShadingRef s, Medium medium) {
    return v3_mad(v3_scale(medium.room, vf(TRAPPED_ROOM)), lamps_mean(s, medium), vf(TRAPPED_LAMPS));
}

/* The same for one that has still to find its way out. */
SHADE V3 trapped_radiance(ShadingRef s, Medium medium, V3 strayed) {
    return v3_mul(untraced_radiance(s, medium), escape_transmittance(medium, v3_scale(strayed, vf(TRAPPED_ESCAPE))));
}

/* A cone meets the rough wall, whose `normal` points out. Near the critical angle only some facets let it through, and
 * x / sqrt(x^2 + alpha^2) is exactly how many under GGX; so total internal reflection sets in softly. */
SHADE Exit candy_exit(Medium medium, V3 direction, V3 normal, Vf spread) {
    Vf cosine = vf_saturate(v3_dot(direction, normal)), critical = vf_sqrt(1.0f - 1.0f / vf_square(medium.ior));
    Vf wall = hypot2(medium.alpha, SPREAD_ON_WALL * spread), width = CRITICAL_SOFTNESS * wall + 0.001f;
    Vf past = cosine - critical, softened = hypot2(past, width);
    Vf leaving = vf_min(critical + 0.5f * (past + hypot2(past, OUT_SOFTNESS * wall + 0.001f)), vf(1.0f));
    Vf out_cosine = vf_max(snell_cosine(leaving, 1.0f / medium.ior), vf(0.02f));
    V3 sideways = v3_unit(v3_mad(direction, normal, -v3_dot(direction, normal)));
    Vf turning = medium.ior * leaving / out_cosine;
    Exit way;
    way.direction = v3_unit(v3_mad(v3_scale(normal, out_cosine), sideways, vf_sqrt(1.0f - out_cosine * out_cosine)));
    way.share = vf_ease(0.5f + 0.5f * past / softened) * (1.0f - fresnel(leaving, 1.0f / medium.ior));
    way.share *= 1.0f - vf_saturate(BLUR_RATE * spread);
    way.spread = hypot2(OUT_SPREAD * medium.ior * spread,
                        OUT_WALL * wall * vf_sqrt(vf_abs((turning - 1.0f) * (medium.ior * leaving - out_cosine))));
    way.inner_direction = v3_unit(v3_mad(direction, normal, -2.0f * vf_max(cosine, vf(0.02f))));
    way.inner_spread = hypot2(spread, INNER_WALL * wall);
    return way;
}
