/* Matte surfaces in the fast rungs. */
#pragma once

#include "shade/lamplight.h"
#include "shade/pattern.h"

#define CONTACT_ON_LAMPS                                                                                               \
    0.6f /* share of the contact shading that also dims the lamps, whose shadows are too soft there */

/* `baked` is the set's own irradiance over pi, and negative in w for a surface that has none. It knows the set's
 * shadows and bounces, and nothing of relief, beams or stand-ins; so it scales the light that is found here. */
SHADE V3 matte_radiance(ShadingRef s, FinishRef f, Spot spot, V4 baked) {
    Facing facing = matte_facing(s, f, spot);
    Vf open = stand_in_openness(s, spot.position, spot.normal);
    V3 around = surrounding_light(s, spot.position, facing.normal), plain = around, direct = v3_all(vf(0.0f));
    for (int i = 0; i < LAMP_COUNT; i++) {
        V3 towards = v3_uniform(LIGHTING(s).lamps[i].direction), strength = lamp_strength(s, i);
        plain = v3_mad(plain, strength, vf_max(v3_dot(spot.normal, towards), vf(0.0f)));
        Vf share = vf_max(v3_dot(facing.normal, towards), vf(0.0f)) * beam_share(s, i, spot.position);
        if (!mask_any(share > 0.0f)) continue;
        direct =
            v3_mad(direct, v3_mul(strength, v3_exp(v3_neg(v3_of(depth_towards_lamp(s, i, spot.position))))), share);
    }
    V3 light = v3_mad(v3_scale(around, open), direct, vf_lerp(vf(1.0f), open, vf(CONTACT_ON_LAMPS)));
    light = v3_scale(light, vf_select(baked.w < 0.0f, vf(1.0f), vf_saturate(baked.y / (plain.y + 1e-6f))));
    return v3_lerp(v3_mul(facing.albedo, light), v3_uniform(FINISH(f).glow), spot.cut);
}
