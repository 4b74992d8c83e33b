/* What lies just under candy's gloss: paint, and then a haze that glows wherever a lamp has little candy to cross. */
#pragma once

#include "shade/lamplight.h"
#include "shade/marks.h"
#include "shade/skin.h"

#define PAINT_WRAP 0.25f /* paint is thin, so light creeps this far round into its shade */

/* Fitted to the path tracer. */
#define HAZE_GAIN 0.42f
#define HAZE_FORWARDS 1.1f /* added to it where the lamp is straight behind */
#define HAZE_DETOUR 0.1f   /* the least candy that light crosses, in world units */
#define HAZE_LAMP_WAY 0.6f /* share of the straight way to a lamp that is added to that */
#define HAZE_EYE_WAY 0.3f  /* and of the candy that lies behind the point */
#define HAZE_THINNING 1.6f /* per world unit of the lamp's way: the light spreads as it goes */

SHADE_CALL Layer coat_under(ShadingRef s, FinishRef f, Spot spot, Layer gloss, V3 absorption, float scale) {
    V4 paint = pigment_at(f, spot.rest, spot.pixel / (scale * vf_sqrt(facing_cosine(spot.direction, spot.normal))));
    Vf open = stand_in_openness(s, spot.position, spot.normal);
    V3 on_paint = v3_scale(surrounding_light(s, spot.position, spot.normal), open), glow = on_paint;
    for (int i = 0; i < LAMP_COUNT; i++) {
        V3 towards = v3_uniform(LIGHTING(s).lamps[i].direction);
        V3 strength = v3_scale(lamp_strength(s, i), beam_share(s, i, spot.position));
        V4 depth = depth_towards_lamp(s, i, spot.position);
        Vf facing = vf_saturate((v3_dot(spot.normal, towards) + PAINT_WRAP) * (1.0f / (1.0f + PAINT_WRAP)));
        on_paint = v3_mad(on_paint, v3_mul(strength, v3_exp(v3_neg(v3_of(depth)))), facing * vf_sqrt(facing));
        Vf behind = vf_square(0.5f + 0.5f * v3_dot(spot.direction, towards));
        glow = v3_mad(glow, v3_mul(strength, v3_exp(v3_scale(absorption, -HAZE_LAMP_WAY * depth.w))),
                      (HAZE_GAIN + HAZE_FORWARDS * behind) / vf_square(1.0f + HAZE_THINNING * depth.w));
    }
    Vf way = HAZE_DETOUR + HAZE_EYE_WAY * stand_in_depth(s, spot.position, spot.direction, 0.0f).w;
    glow = v3_mul(glow, v3_exp(v3_scale(absorption, -way)));
    Vf bare = 1.0f - paint.w;
    Layer layer;
    layer.light =
        v3_add(gloss.light, v3_mul(gloss.pass, v3_mad(v3_mul(v3_of(paint), on_paint), glow, bare * FINISH(f).coat.x)));
    layer.pass = v3_scale(gloss.pass, bare * (1.0f - FINISH(f).coat.x));
    return layer;
}

/* Adds the coat, if there is one, to candy_surface's layer. `flavour` and `scale` are as for candy_skin. */
SHADE Layer candy_coat(ShadingRef s, FinishRef f, Spot spot, Skin skin, Layer gloss, V3 flavour, float scale) {
    if (FINISH(f).coat.z == 0.0f) return gloss;
    V3 absorption = v3_mul(band_lookup(s, vf(FINISH(f).bands.x + BAND_ABSORPTION), skin.column), flavour);
    return coat_under(s, f, spot, gloss, absorption, scale);
}
