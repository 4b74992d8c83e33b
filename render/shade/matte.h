/* Matte surfaces in the fast rungs. */
#pragma once

#include "shade/lamplight.h"
#include "shade/pattern.h"

/* The balls' shadows are too soft where a foot stands, so close contact dims the lamps too. */
#define CONTACT_ON_LAMPS 14.5f

/* A spot's light, and the parts of it that its mixer reads. Those are irradiances over pi. */
struct Matte {
    V3 light, albedo;
    V3 around;                /* from its surroundings, were there no stand-ins */
    V4 contact;               /* as stand_in_contact gives it */
    Vf shares[LAMP_COUNT];    /* of each lamp's strength, by its cosine and its beam... */
    Depth depths[LAMP_COUNT]; /* ...what stands in its way, where there is such a share... */
    V3 directs[LAMP_COUNT];   /* ...and what is left */
    Vf main_seen;             /* the share of the main lamp that the set lets by... */
    V3 rest_seen;             /* ...and of all other light */
};

SHADE V3 share_of(V3 part, V3 whole) {
    return v3(vf_saturate(part.x / (whole.x + 1e-6f)), vf_saturate(part.y / (whole.y + 1e-6f)),
              vf_saturate(part.z / (whole.z + 1e-6f)));
}

/* `baked` is the set's own irradiance over pi, and in w the main lamp's share of it, or -1 for a surface that has none.
 * It knows the set's shadows and bounces, and nothing of relief, beams or stand-ins; so it scales the light that is
 * found here. The main lamp's is scaled apart, or it would hide the others' shadows where its beam does not reach. */
SHADE Matte matte_lit(ShadingRef s, FinishRef f, Spot spot, V4 baked) {
    Matte matte;
    Facing facing = matte_facing(s, f, spot);
    matte.albedo = facing.albedo, matte.contact = stand_in_contact(s, spot.position, spot.normal);
    Vf open = vf_exp(-CONTACT_ON_LAMPS * vf_square(vf_square(1.0f - matte.contact.w)));
    matte.around = surrounding_light(s, spot.position, facing.normal);
    V3 of_main = v3_all(vf(0.0f)), plain_main = of_main;
    V3 of_rest = v3_scale(matte.around, matte.contact.w), plain_rest = matte.around;
    float until_main = LIGHTING(s).other_lamps.w;
    for (int i = 0; i < LAMP_COUNT; i++, until_main -= 1.0f) {
        V3 towards = v3_uniform(LIGHTING(s).lamps[i].direction), strength = lamp_strength(s, i);
        V3 plain = v3_scale(strength, vf_max(v3_dot(spot.normal, towards), vf(0.0f)));
        Vf share = vf_max(v3_dot(facing.normal, towards), vf(0.0f)) * beam_share(s, i, spot.position);
        V3 direct = v3_scale(strength, share * open);
        Depth depth = no_depth();
        if (mask_any(share > 0.0f)) {
            depth = depth_towards_lamp(s, i, spot.position);
            direct = v3_mul(direct, left_in_shadow(depth));
        }
        matte.shares[i] = share, matte.directs[i] = direct, matte.depths[i] = depth;
        if (until_main == 0.0f)
            of_main = direct, plain_main = plain;
        else
            of_rest = v3_add(of_rest, direct), plain_rest = v3_add(plain_rest, plain);
    }
    Mask unbaked = baked.w < -0.5f;
    matte.main_seen = vf_select(unbaked, vf(1.0f), vf_saturate(baked.w * baked.y / (plain_main.y + 1e-6f)));
    matte.rest_seen =
        v3_select(unbaked, v3_all(vf(1.0f)), share_of(v3_mad(v3_of(baked), plain_main, -matte.main_seen), plain_rest));
    V3 light = v3_mad(v3_mul(of_rest, matte.rest_seen), of_main, matte.main_seen);
    matte.light =
        v3_lerp(v3_mul(facing.albedo, v3_add(light, v3_of(matte.contact))), v3_uniform(FINISH(f).glow), spot.cut);
    return matte;
}
