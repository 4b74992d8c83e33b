/* What floats in candy: blobs of another flavour, and bubbles. */
#pragma once

#include "shade/inside.h"

#define NO_BUBBLE v4_of(v3_all(vf(1.0f)), vf(0.0f))
#define BUBBLE_SPREAD 0.2f
#define BUBBLE_TURN 3.0f     /* radians across its radius; a pixel sees all that it spans, or it would twinkle */
#define BUBBLE_COVER 0.55f   /* the most that it hides */
#define BUBBLE_ROOM 1.2f     /* it shows this much of the room's mean light */
#define BUBBLE_RADIUS 0.005f /* a usual one */
#define BUBBLE_DEPTH 1.1f    /* the deepest that can be seen, in radii of the candy */

/* A run's mean absorption with a blob on its way: `ball` is its centre and radius, `flavour` its absorption. */
SHADE V3 blob_absorption(V3 absorption, Vec4 ball, V3 flavour, Vf strength, V3 origin, V3 direction, Vf run) {
    V3 to_centre = v3_scale(v3_sub(v3_uniform(ball), origin), vf(1.0f / ball.w));
    Vf along = v3_dot(to_centre, direction);
    Vf crossed = vf_ease(0.5f + 0.3f * (run * (1.0f / ball.w) - along)) - vf_ease(0.5f - 0.3f * along);
    Vf in_blob = 1.7725f * ball.w * crossed * vf_exp(along * along - v3_dot(to_centre, to_centre));
    return v3_lerp(absorption, flavour, vf_saturate(strength * in_blob / (run + 1e-6f)));
}

/* Where a ray passes a bubble (`ball` is its centre and radius): the offset from the centre in radii, and in w how far
 * along the ray. Start from NO_BUBBLE, and this keeps the bubble that the ray passes nearest. */
SHADE V4 bubble_nearer(V4 nearest, Vec4 ball, Spot spot, V3 direction, float candy_radius) {
    V3 to_centre = v3_sub(v3_uniform(ball), spot.position);
    Vf along = v3_dot(to_centre, direction);
    Vf radius = ball.w + 0.5f * spot.pixel;
    Mask within = v3_dot(to_centre, to_centre) - along * along < radius * radius;
    if (!mask_any(within)) return nearest;
    V3 offset = v3_scale(v3_sub(v3_scale(direction, along), to_centre), 1.0f / radius);
    Mask nearer = mask_and(v3_dot(offset, offset) < vf_min(v3_dot(v3_of(nearest), v3_of(nearest)), vf(1.0f)),
                           mask_and(within, mask_and(along > 0.0f, along < BUBBLE_DEPTH * candy_radius)));
    return v4_of(v3_select(nearer, offset, v3_of(nearest)), vf_select(nearer, along, nearest.w));
}

/* Puts that bubble behind the skin. It is a diverging lens in its middle and a mirror at its rim. */
SHADE Layer bubble_behind(ShadingRef s, Layer skin, Medium medium, V4 passing, Spot spot, V3 direction, Vf column,
                          float candy_radius) {
    if (!mask_any(passing.w > 0.0f)) return skin;
    Vf spread = hypot2(vf(BUBBLE_SPREAD), spot.pixel * (BUBBLE_TURN / BUBBLE_RADIUS));
    /* The mirror is the first to be lost in a pixel. */
    Vf offset = v3_length(v3_of(passing)), turn = vf_min(1.9f * offset, 4.8f - 5.0f * offset + 2.0f * spread);
    V3 onwards = v3_unit(v3_mad(v3_scale(direction, 1.0f - 0.5f * turn * turn), v3_unit(v3_of(passing)), turn));
    Vf cover = BUBBLE_COVER * vf_smoothstep(0.0f, 0.5f, offset) * (1.0f - vf_smoothstep(0.7f, 1.0f, offset));
    /* It was widened by half a pixel, and is that much fainter. */
    cover *= vf_square(BUBBLE_RADIUS / (BUBBLE_RADIUS + 0.5f * spot.pixel));
    /* A rough skin blurs a deep bubble away. */
    cover *= (1.0f - vf_smoothstep(0.5f, 1.0f, passing.w * (1.0f / (BUBBLE_DEPTH * candy_radius)))) *
             (1.0f - vf_smoothstep(0.1f, 0.3f, medium.alpha));
    V3 dimming =
        v3_exp(v3_scale(mean_absorption(s, medium, column, column, column), -passing.w - 1.4f * medium.escape));
    V3 light = v3_mul(v3_mad(lamps_radiance(s, spot.position, onwards, spread), medium.room, vf(BUBBLE_ROOM)), dimming);
    Layer layer;
    layer.light = v3_mad(skin.light, v3_mul(skin.pass, light), cover);
    layer.pass = v3_scale(skin.pass, 1.0f - cover);
    return layer;
}
