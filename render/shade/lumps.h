/* The lumps that a cone meets: soft ellipsoids that stand for the candy. */
#pragma once

#include "shade/optics.h"

/* Fitted to the path tracer. */
#define LUMP_CORE 2.5f     /* how soon a lump covers all that it can, in from its outline */
#define LUMP_COVER 0.9f    /* which is this much */
#define LUMP_AHEAD 1.5f    /* how soon it counts as ahead, for each of its own radii... */
#define LUMP_LEVEL 0.58f   /* ...and how much when it is level with the cone's start */
#define LUMP_NEARNESS 0.5f /* within about this many of their radii, all have the same say in the colour */

struct Screen {
    Vf open;   /* the share of the cone that goes by */
    V3 colour; /* of the candy that the rest meets, times that share */
};

/* Whether a cone comes within a ball. */
SHADE Mask cone_nears(Vec4 ball, V3 origin, V3 direction, Vf spread) {
    V3 offset = v3_sub(v3_uniform(ball), origin);
    Vf along = v3_dot(offset, direction), reach = ball.w + spread * (along + ball.w);
    return mask_and(along > -ball.w, v3_dot(offset, offset) - along * along < reach * reach);
}

/* Into the space where a lump is a ball of radius 1. */
SHADE V3 unlumped(Vec4 first_row, Vec4 last_rows, V3 v) {
    return v3(v3_dot(v, v3_uniform(first_row)), v.y * last_rows.x + v.z * last_rows.y, v.z * last_rows.z);
}

/* The share of a cone that a lump takes. Its middle is at `offset` from the cone's start, and `sharpness` is its area
 * over that of its blur by the cone. */
SHADE Vf lump_cover(Vec4 first_row, Vec4 last_rows, V3 offset, V3 direction, Vf sharpness) {
    V3 to = unlumped(first_row, last_rows, offset), heading = unlumped(first_row, last_rows, direction);
    Vf along = v3_dot(to, heading), pace2 = v3_dot(heading, heading);
    Vf within = 1.0f - (v3_dot(to, to) - along * along / pace2) * sharpness;
    return LUMP_COVER * last_rows.w * vf_ease(within * (LUMP_CORE * sharpness)) *
           vf_ease(LUMP_LEVEL + LUMP_AHEAD * along / vf_sqrt(pace2));
}

/* Of the clumps from `first`, as in a BodyMedium, and of all the bodies but the one `left_out`. The lumps come in no
 * order, so the nearer ones have more say in the colour. */
SHADE Screen lumps_along(ShadingRef s, int first, float left_out, V3 origin, V3 direction, Vf spread) {
    Screen screen;
    screen.open = vf(1.0f), screen.colour = v3_all(vf(0.0f));
    Vf says = vf(1e-9f);
    int end = first > 0 ? first + NEAR_CLUMPS : CLUMP_COUNT;
    for (int clump = first; clump < end; clump++) {
        Vec4 round_it = fetch_lumps(s, clump, 0);
        if (round_it.w == 0.0f) break;
        Mask in_clump = cone_nears(round_it, origin, direction, spread);
        if (!mask_any(in_clump)) continue;
        /* With a fixed count, a GPU can fetch ahead. */
        for (int i = 0; i < CLUMP_LUMPS; i++) {
            int at = 1 + i * LUMP_TEXELS;
            Vec4 ball = fetch_lumps(s, clump, at + LUMP_BALL), first_row = fetch_lumps(s, clump, at + LUMP_FIRST_ROW);
            V3 offset = v3_sub(v3_uniform(ball), origin);
            Vf along = v3_dot(offset, direction), distance2 = v3_dot(offset, offset);
            Vf blurred2 = ball.w * ball.w + vf_square(spread * along);
            Mask nears = mask_and(in_clump, mask_and(along > -ball.w, distance2 - along * along < blurred2));
            if (ball.w == 0.0f || first_row.w == left_out || !mask_any(nears)) continue;
            Vec4 last_rows = fetch_lumps(s, clump, at + LUMP_LAST_ROWS), tint = fetch_lumps(s, clump, at + LUMP_COLOUR);
            Vf cover = lump_cover(first_row, last_rows, offset, direction, ball.w * ball.w / blurred2);
            cover = vf_select(nears, cover, vf(0.0f));
            Vf say = cover * (1.0f / vf_square(distance2 + vf_square(vf(LUMP_NEARNESS * ball.w))));
            screen.open *= 1.0f - cover, says += say;
            screen.colour = v3_mad(screen.colour, v3_uniform(tint), say);
        }
    }
    screen.colour = v3_scale(screen.colour, (1.0f - screen.open) / says);
    return screen;
}
