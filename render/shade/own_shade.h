/* Candy in the shade of its own body, which the body's field of distances tells. */
#pragma once

#include "shade/guess.h"
#include "shade/lamplight.h"

#define SHADE_STEPS 3
#define DIM_GLOSS 0.03f /* one dimmer than this is not worth them; at twice as much it wholly is */

/* Fitted to the path tracer. Lengths are in radii of the candy. */
#define SHADE_START 0.51f  /* a gloss looks for its own body this far away... */
#define SHADE_GROWTH 2.55f /* ...and then this many times as far */
#define SHADE_SOFT 0.11f   /* the width of that body's outline, in radians */
#define SHADE_DEPTH 0.749f /* the candy that light from there has crossed */
#define SHADE_GAIN 0.325f  /* it is this much of the ambient light... */
#define SHADE_LEFT 0.0712f /* ...and this much of the lamps' */
#define FROST_REACH 0.55f  /* sugar looks this far towards each lamp */
#define FROST_SOFT 0.5f    /* the width of the body's outline there, in radians */
#define FROST_SKY 0.23f    /* the weight of the room's light, which nothing hides, beside the lamps' */
#define FROST_OPEN 1.1f    /* against the mean, the light of sugar in the open... */
#define FROST_LEFT 0.2f    /* ...and in full shade */

/* How much of the skin's light is sugar's, which comes from all round, and not a gloss's. */
SHADE Vf frost_share(FinishRef f) { return vf_smoothstep(SUGAR_DUSTING, 1.0f, vf(FINISH(f).outside.y)); }

/* The weight of a lamp in sugar's light, if nothing hides it, and that of the room. */
SHADE Vf frost_from_lamp(ShadingRef s, Medium medium, V3 normal, int lamp) {
    Vf cosine = v3_dot(normal, v3_uniform(LIGHTING(s).lamps[lamp].direction));
    return lamp_strength(s, lamp).y * medium.lamplight * vf_max(cosine, vf(0.0f));
}

SHADE Vf frost_from_room(Medium medium) { return FROST_SKY * medium.room.y + 1e-6f; }

/* The skin's light, less what the body hides of each lamp from its sugar. */
SHADE V3 frost_shaded(ShadingRef s, FinishRef f, FieldRef field, Chart chart, Medium medium, V3 normal, V3 light) {
    if (FINISH(f).outside.y <= SUGAR_DUSTING) return light;
    Vf total = frost_from_room(medium), open = total, reach = FROST_REACH * chart.radius;
    for (int i = 0; i < LAMP_COUNT; i++) {
        V3 towards = v3_uniform(LIGHTING(s).lamps[i].direction);
        Vf share = frost_from_lamp(s, medium, normal, i);
        Vf outside = chart.scale * sample_distance(field, v3_mad(chart.here, charted(chart, towards), reach));
        total += share;
        open += share * vf_ease(0.5f + outside / (FROST_SOFT * reach));
    }
    return v3_scale(light, vf_lerp(vf(1.0f), vf_lerp(vf(FROST_LEFT), vf(FROST_OPEN), open / total), frost_share(f)));
}

/* A gloss, less what the body itself hides of the lamps, which shows as its own colour instead. */
SHADE V3 gloss_shaded(ShadingRef s, FinishRef f, FieldRef field, Chart chart, Medium medium, Spot spot, Skin skin,
                      V3 gloss) {
    Vf worth = vf_smoothstep(DIM_GLOSS, 2.0f * DIM_GLOSS, v3_largest(gloss)) * (1.0f - frost_share(f));
    if (!mask_any(worth > 0.0f)) return gloss;
    V3 along = charted(chart, mirrored(spot.direction, spot.normal));
    Vf open = vf(1.0f), reach = SHADE_START * chart.radius;
    for (int i = 0; i < SHADE_STEPS; i++) {
        Vf outside = clearance(field, chart, v3_mad(chart.here, along, reach));
        open = vf_min(open, 0.5f + outside / (SHADE_SOFT * reach));
        reach *= SHADE_GROWTH;
    }
    V3 absorption = v3_mul(band_lookup(s, medium.row + BAND_ABSORPTION, skin.column), medium.flavour);
    Vf reflectance = rough_fresnel(facing_cosine(spot.direction, skin.normal), medium.ior, skin.alpha);
    V3 instead =
        v3_mul(v3_exp(v3_scale(absorption, -SHADE_DEPTH * chart.radius)),
               v3_mad(v3_scale(v3_uniform(LIGHTING(s).mean), SHADE_GAIN * reflectance), gloss, vf(SHADE_LEFT)));
    return v3_mad(gloss, v3_sub(instead, gloss), worth * cover_to_show(1.0f - vf_ease(open), v3_largest(gloss)));
}
