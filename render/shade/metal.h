/* The set's brass and gold. */
#pragma once

#include "shade/lumps.h"
#include "shade/world.h"

#define METAL_CONES 8
#define METAL_SHARE 0.125f
#define METAL_BEND 2.2f /* a long thin highlight breaks into dots unless it is blurred by this many pixels' bend */

/* Fitted to the path tracer. */
#define METAL_OUTREACH 0.4f /* a rim's outer side mirrors the ground this much further out, as that lies lower */
#define METAL_TILT 0.9f     /* how far apart the cones are, in GGX alphas... */
#define METAL_CONE 0.55f    /* ...and the alpha of each */
#define METAL_SPREAD 0.8f   /* of the one cone that looks for candy, in radians */
#define METAL_GLOW 0.45f    /* that candy shines with this much of the mean light... */
#define METAL_SHOWN 0.15f   /* ...and shows this much of what is behind it */
#define METAL_UNDER 0.3f    /* metal whose normal dips this far mirrors its own lower parts, and no candy */

/* Schlick's approximation. Every rung shares this. */
SHADE V3 metal_reflectance(FinishRef f, Vf cosine) {
    return v3_lerp(v3_uniform(FINISH(f).colour), v3_all(vf(1.0f)),
                   vf_square(vf_square(1.0f - cosine)) * (1.0f - cosine));
}

/* The ground map is not blurred by a cone, so several narrower cones make up the lobe. */
SHADE V3 metal_outlook(ShadingRef s, Spot spot, Vf alpha) {
    spot.bend *= METAL_BEND;
    V3 level = v3(spot.normal.x, vf(0.0f), spot.normal.z);
    spot.position = v3_mad(spot.position, level, METAL_OUTREACH * vf_saturate(v3_dot(level, spot.position)));
    V3 sum = v3_all(vf(0.0f));
    float turn = 0.0f;
    for (int i = 0; i < METAL_CONES; i++) {
        V3 tilt = v3(vf_sin(vf(turn)), vf_sin(vf(1.7f * turn + 2.0f)), vf_sin(vf(turn + 0.5f * PI)));
        sum = v3_add(
            sum, gloss_radiance(s, spot, v3_unit(v3_mad(spot.normal, tilt, METAL_TILT * alpha)), METAL_CONE * alpha));
        turn += 2.39996f;
    }
    return v3_scale(sum, vf(METAL_SHARE));
}

/* A metal scatters nothing. What a mixer may add to its light has its colour all the same. */
SHADE Sheen metal_sheen(ShadingRef s, FinishRef f, Spot spot) {
    Vf alpha = vf(FINISH(f).streak_colour.w * FINISH(f).streak_colour.w);
    Vf cosine = vf_min(hypot2(facing_cosine(spot.direction, spot.normal), 2.0f * alpha), vf(1.0f));
    V3 way = mirrored(spot.direction, spot.normal), beyond = metal_outlook(s, spot, alpha);
    Screen candy = lumps_along(s, 0, -1.0f, spot.position, way, vf(METAL_SPREAD));
    V3 glow = v3_mad(v3_scale(v3_uniform(LIGHTING(s).mean), vf(METAL_GLOW)), beyond, vf(METAL_SHOWN));
    V3 image = v3_mul(candy.colour, glow);
    Vf exposed = vf_smoothstep(-METAL_UNDER, 0.0f, spot.normal.y);
    Sheen sheen;
    sheen.diffuse = sheen.reflectance = metal_reflectance(f, cosine);
    sheen.arriving = ambient_radiance(s, way, 0.667f), sheen.change = v3_all(vf(0.0f));
    sheen.gloss = beyond, sheen.image = v4_of(v3_scale(image, exposed), exposed * (1.0f - candy.open));
    sheen.light = without_glare(v3_mul(v3_lerp(beyond, v3_mad(image, beyond, candy.open), exposed), sheen.reflectance));
    return sheen;
}
