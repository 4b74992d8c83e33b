/* The colour and fine relief of matte surfaces: sand, cloth and straw. Every rung shares this. */
#pragma once

#include "shade/marks.h"
#include "shade/noise.h"

#define SAND_BUMPS 0.22f   /* how far a grain tilts the normal */
#define SAND_LUMPS 0.07f   /* and a lump, which is a dozen grains wide */
#define SAND_STRATA 0.16f  /* and a layer, where a steep face shows how the sand was rammed */
#define CRACK_WIDTH 0.014f /* of such a face's cracks, in cells of their noise */
#define CRACK_SHADE 0.55f  /* share of the colour that they lose */
#define IMPRINT_BAND 0.03f /* sand within this height of y = 0 takes the imprint */
#define IMPRINT_DAMP 0.34f /* share of the colour that the deepest hollow loses */
#define IMPRINT_WEAR 0.85f /* and of its paint */
#define THREAD_SHADE 0.55f /* share of the colour that is lost between threads */

struct Facing {
    V3 albedo, normal;
};

SHADE V3 pattern_colour(FinishRef f, Vf mix_in) {
    return v3_lerp(v3_uniform(FINISH(f).colour), v3_uniform(FINISH(f).streak_colour), mix_in);
}

SHADE V3 painted(V3 colour, V4 paint, Vf kept) {
    return v3_mad(v3_scale(colour, 1.0f - kept * paint.w), v3_of(paint), kept);
}

/* Where a rough noise is 0, and only here and there. `cells` is how many of its cells a unit holds. */
SHADE Vf sand_cracks(V3 position, V3 lump, float cells, Vf footprint) {
    V3 field = noise_vector(v3_mad(v3_mul(position, v3(vf(cells), vf(0.45f * cells), vf(cells))), lump, vf(0.06f)));
    Vf width = CRACK_WIDTH * vf_ease(0.45f + field.z), blurred = hypot2(width, 1.5f * cells * footprint + 0.002f);
    return vf_ease(1.0f - 0.5f * vf_abs(field.x) / blurred) * width / blurred;
}

SHADE Facing sand_facing(ShadingRef s, FinishRef f, Spot spot, Vf footprint) {
    float cells = FINISH(f).pattern.y;
    V3 p = spot.position;
    /* Askew, so that no level surface lies along the noise's lattice. */
    V3 skewed = v3_scale(
        v3(0.8f * p.x + 0.6f * p.y, 0.8f * p.z + 0.48f * p.y - 0.36f * p.x, 0.64f * p.y - 0.48f * p.x - 0.6f * p.z),
        vf(cells));
    V3 grain = v3_scale(noise_vector(skewed), noise_contrast(cells, footprint));
    V3 lump = v3_scale(noise_vector(v3_scale(skewed, vf(0.083f))), noise_contrast(0.083f * cells, footprint));
    Vf patches = noise_flat(0.012f * skewed.x + 0.3f * lump.x, 0.012f * skewed.y + 0.3f * lump.z) *
                 noise_contrast(0.012f * cells, footprint);
    Vf steep = vf_smoothstep(0.95f, 0.7f, spot.normal.y), strata = vf(0.0f), cracks = vf(0.0f);
    if (mask_any(steep > 0.0f)) {
        strata = steep *
                 noise_flat(0.005f * cells * (p.x + p.z), 0.11f * cells * p.y + 0.5f * patches + 0.2f * lump.y) *
                 noise_contrast(0.11f * cells, footprint);
        cracks = steep * sand_cracks(p, lump, 0.02f * cells, footprint);
    }
    Vf level = vf_smoothstep(IMPRINT_BAND, 0.0f, vf_abs(p.y)), hollow = vf(0.0f);
    V3 tilt = v3_mad(v3_scale(grain, vf(SAND_BUMPS)), lump, vf(SAND_LUMPS));
    tilt.y += SAND_STRATA * strata;
    if (LIGHTING(s).imprint.x > 0.0f && mask_any(level > 0.0f)) {
        V4 imprint = sample_imprint(s, 0.5f + p.x * LIGHTING(s).imprint.x, 0.5f + p.z * LIGHTING(s).imprint.x);
        hollow = imprint.w * level;
        tilt = v3_mad(tilt, v3_of(imprint), level);
    }
    Facing facing;
    facing.normal = v3_unit(v3_add(spot.normal, tilt));
    facing.albedo = v3_scale(pattern_colour(f, 0.5f + 0.36f * grain.y + 0.16f * lump.y + 0.25f * (patches + strata)),
                             1.0f - IMPRINT_DAMP * hollow - CRACK_SHADE * cracks);
    Vf crumbled = 0.4f * grain.x / cells;
    facing.albedo = painted(facing.albedo, pigment_at(f, v3(p.x + crumbled, p.z + crumbled, p.y), footprint),
                            1.0f - IMPRINT_WEAR * hollow);
    return facing;
}

/* A plain weave: warp and weft are on top by turns, as a chessboard's squares, and each dives at both its ends. */
SHADE V3 woven_colour(FinishRef f, V3 rest, Vf footprint) {
    float cells = FINISH(f).pattern.y;
    Vf x = vf_sin(PI * (rest.x * cells - 2.0f * vf_floor(rest.x * (0.5f * cells))));
    Vf y = vf_sin(PI * (rest.y * cells - 2.0f * vf_floor(rest.y * (0.5f * cells))));
    Vf contrast = noise_contrast(2.6f * cells, footprint), warp = vf_ease(0.5f + 2.0f * x * y);
    Vf crown = vf_sqrt(vf_abs(x * y)) * vf_lerp(vf_abs(y), vf_abs(x), warp);
    Vf slub = noise_flat(0.15f * cells * rest.x, cells * rest.y) * noise_contrast(1.6f * cells, footprint);
    return v3_scale(pattern_colour(f, 0.5f + contrast * (warp - 0.5f) + 0.25f * slub),
                    1.0f + contrast * THREAD_SHADE * 2.0f * (crown - 0.42f));
}

SHADE V3 fibrous_colour(FinishRef f, V3 rest, Vf footprint) {
    float cells = FINISH(f).pattern.y;
    Vf fine = noise_flat(0.05f * cells * rest.x, cells * rest.y) * noise_contrast(1.6f * cells, footprint);
    Vf bundles =
        noise_flat(0.03f * cells * rest.x + 5.3f, 0.37f * cells * rest.y) * noise_contrast(0.37f * cells, footprint);
    return pattern_colour(f, vf_saturate(0.55f + 0.6f * fine + 0.35f * bundles));
}

SHADE_CALL Facing matte_facing(ShadingRef s, FinishRef f, Spot spot) {
    Vf footprint = spot.pixel / vf_sqrt(facing_cosine(spot.direction, spot.normal));
    float pattern = FINISH(f).pattern.x;
    if (pattern == FACING_SAND) return sand_facing(s, f, spot, footprint);
    Facing facing;
    facing.normal = spot.normal;
    facing.albedo = v3_uniform(FINISH(f).colour);
    if (pattern == FACING_WEAVE) facing.albedo = woven_colour(f, spot.rest, footprint);
    if (pattern == FACING_FIBRES) facing.albedo = fibrous_colour(f, spot.rest, footprint);
    facing.albedo = painted(facing.albedo, pigment_at(f, spot.rest, footprint), vf(1.0f));
    return facing;
}
