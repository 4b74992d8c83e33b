/* Light at a smooth boundary. `direction` is the ray's, and `normal` faces against it. */
#pragma once

#include "shade/prelude.h"

/* A point of a surface, as a pixel sees it. */
struct Spot {
    V3 position, normal, rest;
    V3 direction; /* of the ray that found it */
    Vf cut;
    Vf pixel; /* the pixel's width there, in world units */
    Vf bend;  /* how far the normal turns across the pixel, in radians */
};

/* What a surface adds to a pixel, and by what it multiplies the light from behind. */
struct Layer {
    V3 light, pass;
};

/* A prop's light, and what that is made of. */
struct Sheen {
    V3 light;
    V3 diffuse, arriving;  /* the share of the light that it scatters, and that light without the candy */
    V3 change;             /* which the candy makes to it */
    V3 reflectance, gloss; /* the same for what it mirrors */
    V4 image;              /* of the candy there, premultiplied */
};

SHADE Vf hypot2(Vf a, Vf b) { return vf_sqrt(a * a + b * b); }

/* The cosine on the far side, by Snell's law; 0 past the critical angle. `ratio` is far index over near index. */
SHADE Vf snell_cosine(Vf cosine, Vf ratio) {
    return vf_sqrt(vf_max(1.0f - (1.0f - cosine * cosine) / (ratio * ratio), vf(0.0f)));
}

/* The exact reflectance of unpolarised light, for a positive `cosine`. */
SHADE Vf fresnel(Vf cosine, Vf ratio) {
    Vf far_cosine = snell_cosine(cosine, ratio);
    Vf across = (cosine - ratio * far_cosine) / (cosine + ratio * far_cosine);
    Vf along = (ratio * cosine - far_cosine) / (ratio * cosine + far_cosine);
    return 0.5f * (across * across + along * along);
}

/* Kept off zero, where interpolated normals turn away at an outline. */
SHADE Vf facing_cosine(V3 direction, V3 normal) { return vf_clamp(-v3_dot(direction, normal), 0.02f, 1.0f); }

SHADE V3 mirrored(V3 direction, V3 normal) { return v3_mad(direction, normal, -2.0f * v3_dot(direction, normal)); }

SHADE V3 refracted(V3 direction, V3 normal, Vf ratio) {
    Vf cosine = -v3_dot(direction, normal);
    return v3_mad(v3_scale(direction, 1.0f / ratio), normal, cosine / ratio - snell_cosine(cosine, ratio));
}

/* The facets of a rough surface that a grazing ray sees are tilted towards it, so it reflects less than a smooth one.
 */
SHADE Vf rough_fresnel(Vf cosine, Vf ratio, Vf alpha) {
    return fresnel(vf_min(hypot2(cosine, 1.3f * alpha), vf(1.0f)), ratio);
}
