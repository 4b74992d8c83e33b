/* The candy that a cone meets in the open air, for draft and GL: other bodies as lumps, and its own by its field. */
#pragma once

#include "shade/guess.h"

#define OWN_STEPS 4

/* Fitted to the path tracer. For the lumps: */
#define LUMP_CORE 2.5f     /* how soon one covers all that it can, in from its outline */
#define LUMP_COVER 0.9f    /* which is this much */
#define LUMP_AHEAD 1.5f    /* how soon it counts as ahead, for each of its own radii... */
#define LUMP_LEVEL 0.58f   /* ...and how much when it is level with the cone's start */
#define LUMP_NEARNESS 0.5f /* within about this many of their radii, all have the same say in the colour */
#define LUMP_BLUR 0.2f     /* radians that are added to a cone, as a lump is only roughly its candy's shape... */
#define LUMP_SPREAD 1.7f   /* ...and for each of the cone's own */

/* For the cone's own body. Lengths are in radii of the candy. */
#define OWN_START 0.3f   /* it is looked for this far away... */
#define OWN_GROWTH 1.75f /* ...and then this many times as far */
#define OWN_SOFT 0.45f   /* the width of its outline, in radians */
#define OWN_BIAS 0.11f   /* added to the field's distances, so that the wall which the cone leaves does not count */
#define OWN_DEPTH 3.0f   /* the candy that light from there has crossed */

struct Screen {
    Vf open;   /* the share of the cone that goes by */
    V3 colour; /* of the candy that the rest meets, times that share */
};

/* What a pixel knows of the bodies round its own. */
struct Company {
    float body;      /* its number */
    int first_clump; /* these two as in its BodyMedium */
    V3 crowd;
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

/* Of all the bodies but this one. The lumps come in no order, so the nearer ones have more say in the colour. */
SHADE Screen others_along(ShadingRef s, Company company, V3 origin, Exit way) {
    V3 direction = way.direction;
    Vf spread = LUMP_BLUR + LUMP_SPREAD * way.spread;
    Screen screen;
    screen.open = vf(1.0f), screen.colour = v3_all(vf(0.0f));
    Vf says = vf(1e-9f);
    int first = company.first_clump, end = first > 0 ? first + NEAR_CLUMPS : CLUMP_COUNT;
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
            if (ball.w == 0.0f || first_row.w == company.body || !mask_any(nears)) continue;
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

/* Of its own body, which it leaves at the end of this run. */
SHADE Screen own_along(ShadingRef s, FinishRef f, FieldRef field, Chart chart, Medium medium, Crossing run, Exit way) {
    V3 from = v3_mad(chart.here, charted(chart, run.direction), run.span), along = charted(chart, way.direction);
    Vf reach = OWN_START * chart.radius, met = vf(0.0f);
    Screen screen;
    screen.open = vf(1.0f);
    for (int i = 0; i < OWN_STEPS; i++) {
        Vf outside = clearance(field, chart, v3_mad(from, along, reach)) + OWN_BIAS * chart.radius;
        Vf open = vf_min(screen.open, vf_ease(0.5f + outside / (OWN_SOFT * reach)));
        met += (screen.open - open) * reach;
        screen.open = open, reach *= OWN_GROWTH;
    }
    Vf column = run.column + met / (1.001f - screen.open) * v3_dot(along, chart.rise) * FINISH(f).bands.y;
    V3 absorption = v3_mul(band_lookup(s, medium.row + BAND_ABSORPTION, column), medium.flavour);
    screen.colour = v3_scale(v3_exp(v3_scale(absorption, -OWN_DEPTH * chart.radius)), 1.0f - screen.open);
    return screen;
}
