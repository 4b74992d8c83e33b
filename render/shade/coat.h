/* What lies just under candy's gloss: paint, and then a haze that glows wherever a lamp has little candy to cross. */
#pragma once

#include "shade/lamplight.h"
#include "shade/marks.h"
#include "shade/skin.h"

/* Fitted to the path tracer. */
#define PAINT_WRAP 0.168f   /* paint is thin, so light creeps this far round into its shade */
#define PAINT_GAIN 1.2f     /* against the light that is found for it */
#define HAZE_GAIN 0.766f    /* the same */
#define HAZE_DULLING 3.6f   /* a deep cloud's albedo falls by this power of e for each unit of sqrt(absorbed share) */
#define HAZE_WRAP 0.668f    /* as PAINT_WRAP */
#define HAZE_THROUGH 0.35f  /* share of a lamp's light that comes out of the far side of a thin part... */
#define HAZE_FORWARDS 1.47f /* ...and what is added where the lamp is straight behind it */
#define HAZE_DETOUR 0.0782f /* the least candy that such light crosses, in world units */
#define HAZE_LEAK 0.466f    /* against diffusion in a solid without end, how fast light dies in a limb */
#define HAZE_THINNING 26.9f /* per world unit of the lamp's way: the light spreads as it goes */

SHADE V3 root_of(V3 a) { return v3(vf_sqrt(a.x), vf_sqrt(a.y), vf_sqrt(a.z)); }

/* Of a cloud that is deep enough to hide what lies behind it. */
SHADE V3 haze_albedo(V3 absorption, V3 extinction) {
    V3 absorbed = v3(absorption.x / extinction.x, absorption.y / extinction.y, absorption.z / extinction.z);
    return v3_exp(v3_scale(root_of(absorbed), vf(-HAZE_DULLING)));
}

SHADE Vf wrapped(Vf cosine, float wrap) {
    Vf facing = vf_saturate((cosine + wrap) * (1.0f / (1.0f + wrap)));
    return facing * vf_sqrt(facing);
}

SHADE_CALL Layer coat_under(ShadingRef s, FinishRef f, Spot spot, Layer gloss, V3 absorption, float scale) {
    V4 paint = pigment_at(f, spot.rest, spot.pixel / (scale * vf_sqrt(facing_cosine(spot.direction, spot.normal))));
    V3 extinction = v3_add(absorption, v3_all(vf(FINISH(f).coat.w)));
    /* The diffusion approximation (Jensen et al. 2001). */
    V3 dying = v3_scale(root_of(v3_mul(absorption, extinction)), vf(-1.732f * HAZE_LEAK));
    V4 contact = stand_in_contact(s, spot.position, spot.normal);
    V3 on_paint = v3_mad(v3_of(contact), surrounding_light(s, spot.position, spot.normal), contact.w);
    V3 on_haze = on_paint, through = v3_all(vf(0.0f));
    for (int i = 0; i < LAMP_COUNT; i++) {
        V3 towards = v3_uniform(LIGHTING(s).lamps[i].direction);
        V3 strength = v3_scale(lamp_strength(s, i), beam_share(s, i, spot.position));
        Depth depth = depth_towards_lamp(s, i, spot.position);
        V3 arriving = v3_mul(strength, left_in_shadow(depth));
        Vf cosine = v3_dot(spot.normal, towards), lit = wrapped(cosine, HAZE_WRAP);
        Vf behind = vf_square(0.5f + 0.5f * v3_dot(spot.direction, towards));
        on_paint = v3_mad(on_paint, arriving, wrapped(cosine, PAINT_WRAP));
        on_haze = v3_mad(on_haze, arriving, lit);
        through = v3_mad(through, v3_mul(strength, v3_exp(v3_scale(dying, HAZE_DETOUR + depth.span))),
                         (1.0f - lit) * (HAZE_THROUGH + HAZE_FORWARDS * behind) / (1.0f + HAZE_THINNING * depth.span));
    }
    on_paint = v3_scale(on_paint, vf(PAINT_GAIN));
    V3 glow = v3_mad(through, v3_mul(on_haze, haze_albedo(absorption, extinction)), vf(HAZE_GAIN));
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
