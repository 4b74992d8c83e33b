/* The gloss on candy's skin. */
#pragma once

#include "shade/skin.h"
#include "shade/world.h"

#define FROST_LEAN 0.515f /* mean cosine between a white diffuse surface's normal and where its light came from */
#define ROUGH_GLOSS 0.83f /* what tilted facets add to the gloss, for each GGX alpha */
#define GLINT_SPREAD 0.02f
#define OUTLINE_BEND 0.0827f /* share of the normal's turn across a pixel that eases Fresnel's rise at an outline */

/* The light that the skin sends back, and its share of what comes through from inside. */
SHADE Layer candy_surface(ShadingRef s, FinishRef f, Spot spot, Skin skin) {
    Vf ior = vf(FINISH(f).colour.w), clear = 1.0f - skin.frost;
    Vf reflectance =
        rough_fresnel(facing_cosine(spot.direction, skin.normal), ior, skin.alpha + OUTLINE_BEND * spot.bend);
    Layer layer;
    layer.light = without_glare(v3_scale(gloss_radiance(s, spot, skin.normal, skin.alpha),
                                         reflectance * clear * (1.0f + ROUGH_GLOSS * skin.alpha)));
    layer.light = v3_mad(layer.light, ambient_radiance(s, skin.normal, FROST_LEAN), skin.frost);
    if (FINISH(f).outside.y > 0.0f) {
        Vf glint = skin.glint * fresnel(vf_max(-v3_dot(spot.direction, skin.facet), vf(GLINT_COSINE)), ior);
        layer.light =
            v3_mad(layer.light, lamps_radiance(s, mirrored(spot.direction, skin.facet), vf(GLINT_SPREAD)), glint);
    }
    layer.pass = v3_scale(skin.tint, (1.0f - reflectance) * clear);
    return layer;
}
