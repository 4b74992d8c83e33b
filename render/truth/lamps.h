/* The exact lamps: as a ray finds them, and as a ray is aimed at them. */
#pragma once

#include "shade/world.h"
#include "truth/sampling.h"

static const float BROAD_COSINE = 0.927f; /* of 22 degrees */

SHADE Vf lamp_side(Vf x, Vf bars) {
    return vf_smoothstep(1, 1 - LAMP_FADE, vf_abs(x)) * vf_select(vf_abs(x) < bars, vf(1 - LAMP_BAR_DEPTH), vf(1));
}

/* The share of a lamp's radiance at a point of it; x and y run from -1 to 1. */
SHADE Vf lamp_profile(Vf x, Vf y, Vf bars) { return lamp_side(x, bars) * lamp_side(y, bars); }

/* The share of a lamp's radiance along a direction. */
SHADE Vf exact_lamp(const Lamp *lamp, V3 direction) {
    const Vf towards = v3_dot(direction, v3_uniform(lamp->direction)), ahead = vf_max(towards, vf(0.01f));
    const Vf x = v3_dot(direction, v3_uniform(lamp->right)) / (ahead * lamp->right.w);
    const Vf y = v3_dot(direction, v3_uniform(lamp->up)) / (ahead * lamp->up.w);
    return vf_select(towards > 0.01f, lamp_profile(x, y, vf(lamp->radiance.w)), vf(0));
}

/* The same with its light spread over a cone. A scattered path cannot tell the difference, since its own directions are
 * spread far wider, and it would find a small lamp once in a thousand tries. */
SHADE Vf broad_lamp(const Lamp *lamp, V3 direction) {
    return vf_select(v3_dot(direction, v3_uniform(lamp->direction)) > BROAD_COSINE,
                     vf(lamp->direction.w / (2 * PI * (1 - BROAD_COSINE))), vf(0));
}

typedef struct {
    V3 direction;  /* towards the lamp */
    V3 irradiance; /* on a surface that faces it, over the chance of this choice */
} LampSample;

/* `share` is of the lamp's light, at the point that it is to reach. */
SHADE_CALL LampSample sample_lamp(Draws *draws, const Shading *shading, Vi lamp, Vf share) {
    const Lamp *lamps = shading->lighting.lamps;
    const V3 middle = v3_of(v4_gather_at(&lamps->direction, sizeof *lamps, lamp));
    const V4 right = v4_gather_at(&lamps->right, sizeof *lamps, lamp),
             up = v4_gather_at(&lamps->up, sizeof *lamps, lamp);
    const V4 radiance = v4_gather_at(&lamps->radiance, sizeof *lamps, lamp);
    const DrawnPair pair = draw_pair(draws);
    const Vf x = 2.0f * pair.x - 1.0f, y = 2.0f * pair.y - 1.0f;
    const V3 direction = v3_unit(v3_mad(v3_mad(middle, v3_of(right), x * right.w), v3_of(up), y * up.w));
    const Vf towards = v3_dot(direction, middle), solid_angle = 4.0f * right.w * up.w * towards * towards * towards;
    return (LampSample){direction, v3_scale(v3_of(radiance), share * lamp_profile(x, y, radiance.w) * solid_angle)};
}

/* Chooses among the lamps by the light that they give a surface with this normal. */
SHADE LampSample sample_lamps(Draws *draws, const Shading *shading, V3 position, V3 normal) {
    Vf weights[LAMP_COUNT], total = vf(0), share = vf(0);
    for (int i = 0; i < LAMP_COUNT; i++) {
        const Lamp *lamp = &shading->lighting.lamps[i];
        const Vf facing = v3_dot(normal, v3_uniform(lamp->direction)) + lamp->right.w + lamp->up.w;
        total += weights[i] = vec3_largest(lamp_irradiance(lamp)) * vf_max(facing, vf(0));
    }
    Vf pick = draw_unit(draws) * total;
    Vi chosen = vi(0);
    for (int i = 0; i < LAMP_COUNT; pick -= weights[i++]) {
        const Mask reached = (pick >= 0.0f) & (weights[i] > 0.0f);
        chosen = vi_select(reached, vi(i), chosen);
        share = vf_select(reached, beam_share(shading, i, position) * total / weights[i], share);
    }
    return sample_lamp(draws, shading, chosen, share);
}
