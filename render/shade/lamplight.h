/* Light that is worked out a pixel at a time: beams, the soft shadows of stand-ins, and what the floor throws back. */
#pragma once

#include "shade/world.h"

#define BALL_DENSITY 2.6f  /* a ray through a ball's middle crosses this many radii of candy */
#define BALL_DEPTH 0.6f    /* how fast a ball comes to lie ahead of a point, per radius */
#define CONTACT_REACH 1.9f /* of a stand-in's contact shading, in its radii */
#define CONTACT_DEPTH 0.8f /* share of the light that a ball takes where it touches */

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
           vf_ease(0.5f + along * (BALL_DEPTH / ball.w)) * (BALL_DENSITY * ball.w);
}

/* The optical depth of the stand-ins along a cone, and in w the length of their candy. */
SHADE_CALL V4 stand_in_depth(ShadingRef s, V3 origin, V3 direction, float spread) {
    V3 depth = v3_all(vf(0.0f));
    Vf total = vf(0.0f);
    for (int k = 0; k < CASTER_COUNT && LIGHTING(s).casters[k].bounds.w > 0.0f; k++) {
        Vec4 bounds = LIGHTING(s).casters[k].bounds;
        V3 to_centre = v3_sub(v3_uniform(bounds), origin);
        Vf along = v3_dot(to_centre, direction), reach = bounds.w + spread * vf_max(along, vf(0.0f));
        Mask met = mask_and(v3_dot(to_centre, to_centre) - along * along<reach * reach, along> - bounds.w);
        if (!mask_any(met)) continue;
        Vf crossed = vf(0.0f);
        for (int i = 0; i < CASTER_BALLS && LIGHTING(s).casters[k].balls[i].w > 0.0f; i++)
            crossed += ball_crossing(LIGHTING(s).casters[k].balls[i], origin, direction, spread);
        crossed = vf_select(met, crossed, vf(0.0f));
        depth = v3_mad(depth, v3_uniform(LIGHTING(s).casters[k].absorption), crossed);
        total += crossed;
    }
    return v4_of(depth, total);
}

SHADE V4 depth_towards_lamp(ShadingRef s, int lamp, V3 position) {
    return stand_in_depth(s, position, v3_uniform(LIGHTING(s).lamps[lamp].direction),
                          LIGHTING(s).lamps[lamp].beam_edge.w);
}

/* The share of a surface's surroundings that no stand-in hides. A ball hides the cosine times its radius over its
 * distance, squared. */
SHADE_CALL Vf stand_in_openness(ShadingRef s, V3 position, V3 normal) {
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
        open *= 1.0f - nearby * (1.0f - left);
    }
    return open;
}

/* Irradiance over pi from the backdrop above and the lit floor below. The first lamp's beam is taken for the floor's.
 */
SHADE V3 surrounding_light(ShadingRef s, V3 position, V3 normal) {
    V3 above = v3_lerp(v3_uniform(LIGHTING(s).wall), v3_uniform(LIGHTING(s).sky), vf(0.5f));
    V3 below = v3_of(ground_at(s, v3_mad(position, normal, vf_max(position.y, vf(0.0f)))));
    return v3_lerp(v3_scale(below, beam_share(s, 0, position)), above, 0.5f + 0.5f * normal.y);
}
