/* The gloss on candy's skin. */
#pragma once

#include "shade/inside.h"
#include "shade/lamplight.h"

#define FROST_ROOM 1.83f   /* sugar shows this much of the room's light... */
#define FROST_LAMPS 0.806f /* ...and of the lamps' */
#define ROUGH_GLOSS 0.615f /* what tilted facets add to the gloss, for each GGX alpha */
#define GLINT_SPREAD 0.02f

/* Fresnel's last rise at an outline is narrower than a pixel, and would show as dots. So a pixel's cosine is at least
 * the first of these times the root of its bend, as it is on average across a cylinder's last pixel, up to the second.
 */
#define OUTLINE_COSINE 0.48f
#define OUTLINE_MOST 0.16f

/* What a white diffuse surface shows. */
SHADE V3 frost_radiance(ShadingRef s, Medium medium, V3 normal) {
    V3 lamps = v3_all(vf(0.0f));
    for (int i = 0; i < LAMP_COUNT; i++)
        lamps = v3_mad(lamps, lamp_strength(s, i),
                       vf_max(v3_dot(normal, v3_uniform(LIGHTING(s).lamps[i].direction)), vf(0.0f)));
    return v3_mad(v3_scale(medium.room, vf(FROST_ROOM)), lamps, FROST_LAMPS * medium.lamplight);
}

/* The light that the skin sends back, and its share of what comes through from inside. */
SHADE Layer candy_surface(ShadingRef s, FinishRef f, Medium medium, Spot spot, Skin skin) {
    Vf ior = vf(FINISH(f).colour.w), clear = 1.0f - skin.frost;
    Vf least = vf_min(OUTLINE_COSINE * vf_sqrt(spot.bend), vf(OUTLINE_MOST));
    Vf reflectance = rough_fresnel(vf_max(facing_cosine(spot.direction, skin.normal), least), ior, skin.alpha);
    Layer layer;
    layer.light = without_glare(v3_scale(gloss_radiance(s, spot, skin.normal, skin.alpha),
                                         reflectance * clear * (1.0f + ROUGH_GLOSS * skin.alpha)));
    layer.light = v3_mad(layer.light, frost_radiance(s, medium, skin.normal), skin.frost);
    if (FINISH(f).outside.y > 0.0f) {
        Vf glint = skin.glint * fresnel(vf_max(-v3_dot(spot.direction, skin.facet), vf(GLINT_COSINE)), ior);
        layer.light =
            v3_mad(layer.light,
                   lamps_radiance(s, spot.position, mirrored(spot.direction, skin.facet), vf(GLINT_SPREAD)), glint);
    }
    layer.pass = v3_scale(skin.tint, (1.0f - reflectance) * clear);
    return layer;
}
