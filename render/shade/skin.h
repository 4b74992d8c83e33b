/* The candy material itself: its bands, and what its surface does to a ray that comes in. Every rung shares this. */
#pragma once

#include "shade/noise.h"
#include "shade/optics.h"

#define SUGAR_CELLS 190.0f /* crystals a world unit */
#define SUGAR_FROST 0.085f /* share of the light that the crystals scatter as white, on average */
#define GLINT_COSINE 0.4f  /* a crystal's facet never reflects more than at this angle */
#define GLINT_MEAN 0.04f   /* what facets that are too fine to show reflect, taken as frost */
#define CUT_ROUGHNESS 0.06f
#define SEAM_WIDTH 0.003f
#define GRAIN_DEPTH 0.04f /* the inner grain lies this far along the ray, so that it slides under the gloss */
#define FEATURE_HAZE 0.8f /* a decal's candy absorbs this much more, in every colour */

struct Skin {
    V3 normal; /* with the dimples */
    V3 tint;   /* of a camera ray that goes in */
    Vf alpha;  /* GGX */
    Vf column; /* in the band table */
    Vf frost;  /* share of the light that is scattered as white */
    V3 facet;  /* the normal of a sugar crystal... */
    Vf glint;  /* ...and the share of the surface that it covers */
};

SHADE V3 band_lookup(ShadingRef s, Vf row, Vf column) {
    Vf at = vf_clamp(column, 0.0f, BAND_LAST - 0.001f), left = vf_floor(at);
    return between_bands(s, row, left, at - left);
}

SHADE Vf band_column(FinishRef f, V3 rest) {
    Vf wave = vf_sin(13.0f * rest.x + 5.0f * rest.z + 9.0f * rest.y) +
              0.6f * vf_sin(17.0f * rest.z - 21.0f * rest.x + 14.0f * rest.y);
    return (rest.y + wave * FINISH(f).bands.z) * FINISH(f).bands.y;
}

/* The extra length of candy in x, and the extra roughness in y. */
SHADE V3 decal_marks(FinishRef f, V3 rest, Vf footprint) {
    V3 marks = v3_all(vf(0.0f));
    for (int i = 0; i < DECAL_COUNT && FINISH(f).decal_paint[i].z > 0.0f; i++) {
        Vec4 oval = FINISH(f).decal_ovals[i], edge = FINISH(f).decal_edges[i], paint = FINISH(f).decal_paint[i];
        Mask level = mask_and(vf_abs(rest.y - oval.y) < paint.z + footprint, rest.z > edge.w);
        if (!mask_any(level)) continue;
        Vf outside = hypot2((vf_abs(rest.x) - oval.x) * oval.z, (rest.y - oval.y) * oval.w) - 1.0f;
        if (edge.x > 0.0f) outside = hypot2(outside, vf_max(rest.y - edge.z, vf(0.0f)) * oval.w) - edge.x;
        Vf cover = vf_ease(0.5f - 0.5f * outside / hypot2(vf(edge.y), 0.7f * footprint * oval.z));
        cover = vf_select(level, cover, vf(0.0f));
        marks = v3_max(marks, v3(cover * paint.x, cover * paint.y, vf(0.0f)));
    }
    return marks;
}

/* Crystals sit on a skewed lattice in rest space, so they keep their place as the candy moves. */
SHADE Skin sugar_coat(Skin skin, float sugar, V3 rest, Vf pixel) {
    V3 p = v3_scale(v3(0.8f * rest.x + 0.6f * rest.y, 0.8f * rest.z + 0.48f * rest.y - 0.36f * rest.x,
                       0.64f * rest.y - 0.48f * rest.x - 0.6f * rest.z),
                    vf(SUGAR_CELLS));
    /* A warp of about a cell, and crystals of very different sizes, hide the lattice's rows. */
    p = v3_mad(p, noise_vector(v3_scale(p, vf(0.37f))), vf(1.1f));
    V3 cell = noise_cell(p), tilt = noise_centred3(noise_corner3(noise_key(cell)));
    Vf size = 0.45f + 0.22f * noise_centred(noise_corner(noise_key(cell) + 77u));
    Vf contrast = noise_contrast(1.5f * SUGAR_CELLS, pixel);
    Vf crystal = vf_lerp(
        vf(0.24f), vf_ease(3.5f * (size - v3_length(v3_sub(v3_sub(p, cell), v3_all(vf(0.5f))))) + 0.3f), contrast);
    skin.frost += sugar * SUGAR_FROST * (0.5f + 2.0f * crystal * (1.0f + 0.8f * contrast * tilt.x));
    skin.frost += sugar * GLINT_MEAN * crystal * (1.0f - contrast);
    skin.facet = v3_unit(v3_mad(skin.normal, tilt, vf(0.75f)));
    skin.glint = sugar * crystal * contrast;
    return skin;
}

/* `flavour` multiplies the absorption, and `scale` is world units a rest unit. */
SHADE_CALL Skin candy_skin(ShadingRef s, FinishRef f, Spot spot, V3 flavour, Vf scale) {
    Vec4 inside = FINISH(f).inside, outside = FINISH(f).outside;
    spot.pixel *= FINISH(f).growth.x; /* the skin has grown with the candy */
    Vf footprint = spot.pixel * (1.0f / scale), moulded = 1.0f - spot.cut, row = vf(FINISH(f).bands.x);
    V3 marks = v3_scale(decal_marks(f, spot.rest, footprint), moulded);
    Vf roughness = vf(FINISH(f).streak_colour.w), depth = inside.w * moulded + marks.x;
    Skin skin;
    skin.normal = spot.normal;
    if (outside.x > 0.0f) {
        V3 tilt = v3_mad(v3_scale(noise_vector(v3_scale(spot.rest, vf(22.0f))), 0.02f + 0.09f * spot.cut),
                         noise_vector(v3_scale(spot.rest, vf(90.0f))),
                         (0.012f + 0.04f * spot.cut) * noise_contrast(90.0f, footprint));
        skin.normal = v3_unit(v3_mad(spot.normal, tilt, vf(outside.x)));
        roughness *= 1.0f + 0.2f * outside.x * noise_solid(v3_scale(spot.rest, vf(14.0f)));
    }
    if (inside.z > 0.0f) {
        Vf grain = noise_solid(v3_scale(v3_mad(spot.rest, spot.direction, vf(GRAIN_DEPTH)), vf(70.0f)));
        depth += inside.z * grain * noise_contrast(70.0f, footprint);
    }
    /* A bitten face is wet, and has lost its sugar. */
    roughness = vf_lerp(roughness + marks.y, vf(SUGAR_ROUGHNESS), outside.y * moulded);
    skin.alpha = vf_square(vf_lerp(roughness, vf(CUT_ROUGHNESS), spot.cut));
    skin.column = band_column(f, spot.rest);
    V3 absorption = v3_mul(band_lookup(s, row + BAND_ABSORPTION, skin.column), flavour);
    V3 optical_depth = v3_mad(v3_all(FEATURE_HAZE * marks.x), absorption, vf_max(depth, vf(0.0f)));
    skin.tint = v3_mul(band_lookup(s, row + BAND_TINT, skin.column), v3_exp(v3_neg(optical_depth)));
    Vf seam_width = hypot2(vf(SEAM_WIDTH), footprint);
    skin.frost =
        outside.z * moulded * SEAM_WIDTH / seam_width * vf_ease(1.0f - 0.6f * vf_abs(spot.rest.z) / seam_width);
    skin.facet = skin.normal;
    skin.glint = vf(0.0f);
    if (outside.y > 0.0f) {
        Skin coated = sugar_coat(skin, outside.y, v3_scale(spot.rest, scale), spot.pixel);
        skin.frost = vf_lerp(skin.frost, coated.frost, moulded);
        skin.facet = coated.facet;
        skin.glint = coated.glint * moulded;
    }
    return skin;
}
