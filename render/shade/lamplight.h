/* Light that is worked out a pixel at a time: beams, the soft shadows of stand-ins, and what the floor throws back. */
#pragma once

#include "shade/world.h"

#define BALL_DENSITY 2.6f  /* a ray through a ball's middle crosses this many radii of candy */
#define CONTACT_REACH 1.9f /* of a stand-in's contact shading, in its radii */

/* Fitted to the path tracer. */
#define BALL_DEPTH 0.417f    /* how fast a ball comes to lie ahead of a point, per radius */
#define CONTACT_DEPTH 0.295f /* share of the surroundings that a ball hides where it touches */
#define CONTACT_GLOW 6.55f   /* it shines there with this many times the mean light... */
#define CONTACT_TINT 0.797f  /* ...through this length of its candy */
#define SHADOW_COVER 23.6f   /* how soon a ball turns all of a lamp's light aside, in from its shadow's edge... */
#define SHADOW_GLOW 0.594f   /* ...and the share of that which falls in its shadow even so */
#define BELOW_GAIN 0.529f    /* the floor below a thing is partly in its shadow */

/* The stand-ins along a cone. */
struct Depth {
    V3 optical;
    Vf span;  /* of their candy */
    Vf balls; /* each counts for 1 at its middle, whatever its size */
};

SHADE Depth no_depth(void) {
    Depth depth;
    depth.optical = v3_all(vf(0.0f)), depth.span = vf(0.0f), depth.balls = vf(0.0f);
    return depth;
}

/* Over pi, on a surface that faces the lamp. */
SHADE V3 lamp_strength(ShadingRef s, int lamp) {
    return v3_scale(v3_uniform(LIGHTING(s).lamps[lamp].radiance),
                    vf(LIGHTING(s).lamps[lamp].direction.w * (1.0f / PI)));
}

/* Balls thin out to their edges, so that no outline of one shows, and the cone's `spread` smears them with distance. */
SHADE Vf ball_crossing(Vec4 ball, V3 origin, V3 direction, float spread) {
    V3 to_centre = v3_sub(v3_uniform(ball), origin);
    Vf along = v3_dot(to_centre, direction);
    Vf per_reach2 = 1.0f / vf_square(BALL_REACH * ball.w + spread * vf_max(along, vf(0.0f)));
    Vf inside = vf_max(1.0f - (v3_dot(to_centre, to_centre) - along * along) * per_reach2, vf(0.0f));
    return vf_square(inside * per_reach2 * (BALL_REACH * BALL_REACH * ball.w * ball.w)) *
           vf_ease(0.5f + along * (BALL_DEPTH / ball.w));
}

SHADE_CALL Depth stand_in_depth(ShadingRef s, V3 origin, V3 direction, float spread) {
    Depth depth = no_depth();
    for (int k = 0; k < CASTER_COUNT && LIGHTING(s).casters[k].bounds.w > 0.0f; k++) {
        Vec4 bounds = LIGHTING(s).casters[k].bounds;
        V3 to_centre = v3_sub(v3_uniform(bounds), origin);
        Vf along = v3_dot(to_centre, direction), reach = bounds.w + spread * vf_max(along, vf(0.0f));
        Mask met = mask_and(v3_dot(to_centre, to_centre) - along * along<reach * reach, along> - bounds.w);
        if (!mask_any(met)) continue;
        Vf span = vf(0.0f), balls = vf(0.0f);
        for (int i = 0; i < CASTER_BALLS && LIGHTING(s).casters[k].balls[i].w > 0.0f; i++) {
            Vec4 ball = LIGHTING(s).casters[k].balls[i];
            Vf crossed = ball_crossing(ball, origin, direction, spread);
            span += crossed * (BALL_DENSITY * ball.w), balls += crossed * crossed;
        }
        span = vf_select(met, span, vf(0.0f));
        depth.optical = v3_mad(depth.optical, v3_uniform(LIGHTING(s).casters[k].absorption), span);
        depth.span += span, depth.balls += vf_select(met, balls, vf(0.0f));
    }
    return depth;
}

SHADE Depth depth_towards_lamp(ShadingRef s, int lamp, V3 position) {
    return stand_in_depth(s, position, v3_uniform(LIGHTING(s).lamps[lamp].direction),
                          LIGHTING(s).lamps[lamp].beam_edge.w);
}

/* The share of a lamp's light that is left behind that depth. Candy bends even the light that it does not absorb, so a
 * shadow's edge is grey and its colour lies within. */
SHADE V3 left_in_shadow(Depth depth) {
    Vf straight = vf_exp(-SHADOW_COVER * depth.balls);
    return v3_mad(v3_all(straight), v3_exp(v3_neg(depth.optical)), SHADOW_GLOW * (1.0f - straight));
}

/* The stand-ins' own glow on a surface, as irradiance over pi, and in w the share of its surroundings that they leave
 * open. A ball hides the cosine times its radius over its distance, squared. */
SHADE_CALL V4 stand_in_contact(ShadingRef s, V3 position, V3 normal) {
    V3 glow = v3_all(vf(0.0f));
    Vf open = vf(1.0f);
    for (int k = 0; k < CASTER_COUNT && LIGHTING(s).casters[k].bounds.w > 0.0f; k++) {
        Vec4 bounds = LIGHTING(s).casters[k].bounds;
        Vf nearby = vf_smoothstep(CONTACT_REACH * bounds.w, bounds.w, v3_length(v3_sub(v3_uniform(bounds), position)));
        if (!mask_any(nearby > 0.0f)) continue;
        Vf left = vf(1.0f);
        for (int i = 0; i < CASTER_BALLS && LIGHTING(s).casters[k].balls[i].w > 0.0f; i++) {
            Vec4 ball = LIGHTING(s).casters[k].balls[i];
            V3 to_centre = v3_sub(v3_uniform(ball), position);
            Vf distance2 = vf_max(v3_dot(to_centre, to_centre), vf(ball.w * ball.w));
            left *= 1.0f - vf_max(v3_dot(to_centre, normal), vf(0.0f)) * (CONTACT_DEPTH * ball.w * ball.w) /
                               (distance2 * vf_sqrt(distance2));
        }
        V3 colour = v3_exp(v3_scale(v3_uniform(LIGHTING(s).casters[k].absorption), vf(-CONTACT_TINT)));
        glow = v3_mad(glow, colour, nearby * (1.0f - left));
        open *= 1.0f - nearby * (1.0f - left);
    }
    if (!mask_any(open < 1.0f)) return v4_of(glow, open);
    return v4_of(v3_scale(v3_mul(glow, v3_uniform(LIGHTING(s).mean)), CONTACT_GLOW * beam_share(s, 0, position)), open);
}

/* Irradiance over pi from the backdrop above and the lit floor below. The first lamp's beam is taken for the floor's.
 */
SHADE V3 surrounding_light(ShadingRef s, V3 position, V3 normal) {
    V3 above = v3_lerp(v3_uniform(LIGHTING(s).wall), v3_uniform(LIGHTING(s).sky), vf(0.5f));
    V3 below = v3_of(ground_at(s, v3_mad(position, normal, vf_max(position.y, vf(0.0f)))));
    return v3_lerp(v3_scale(below, BELOW_GAIN * beam_share(s, 0, position)), above, 0.5f + 0.5f * normal.y);
}
