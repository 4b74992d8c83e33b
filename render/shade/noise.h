/* Value noise on the whole-number lattice. Coordinates must stay below a million. */
#pragma once

#include "shade/prelude.h"

#define NOISE_STEP_X 0x8da6b343u
#define NOISE_STEP_Y 0xd8163841u
#define NOISE_STEP_Z 0xcb1ab31fu

SHADE Vu noise_key(V3 cell) {
    return vu_from(cell.x) * NOISE_STEP_X + vu_from(cell.y) * NOISE_STEP_Y + vu_from(cell.z) * NOISE_STEP_Z;
}

SHADE Vu noise_scramble(Vu key) {
    Vu bits = (key ^ (key >> 15)) * 0x2c1b3c6du;
    return bits ^ (bits >> 13);
}

/* Whole numbers from 0 to 1023, to be scaled once they have been mixed. */
SHADE Vf noise_corner(Vu key) { return vf_from_bits(noise_scramble(key) >> 22); }
SHADE V3 noise_corner3(Vu key) {
    Vu bits = noise_scramble(key);
    return v3(vf_from_bits(bits >> 22), vf_from_bits((bits >> 12) & 1023u), vf_from_bits((bits >> 2) & 1023u));
}
SHADE Vf noise_centred(Vf x) { return x * (2.0f / 1023.0f) - 1.0f; }
SHADE V3 noise_centred3(V3 a) { return v3(noise_centred(a.x), noise_centred(a.y), noise_centred(a.z)); }

SHADE V3 noise_cell(V3 p) { return v3(vf_floor(p.x), vf_floor(p.y), vf_floor(p.z)); }
SHADE V3 noise_blend(V3 p, V3 cell) { return v3(vf_ease(p.x - cell.x), vf_ease(p.y - cell.y), vf_ease(p.z - cell.z)); }

SHADE Vf noise_face(Vu key, V3 t) {
    return vf_lerp(vf_lerp(noise_corner(key), noise_corner(key + NOISE_STEP_X), t.x),
                   vf_lerp(noise_corner(key + NOISE_STEP_Y), noise_corner(key + NOISE_STEP_Y + NOISE_STEP_X), t.x),
                   t.y);
}

SHADE V3 noise_face3(Vu key, V3 t) {
    return v3_lerp(v3_lerp(noise_corner3(key), noise_corner3(key + NOISE_STEP_X), t.x),
                   v3_lerp(noise_corner3(key + NOISE_STEP_Y), noise_corner3(key + NOISE_STEP_Y + NOISE_STEP_X), t.x),
                   t.y);
}

/* Each of these runs from -1 to 1. */
SHADE Vf noise_flat(Vf x, Vf y) {
    V3 p = v3(x, y, vf(0.0f)), cell = noise_cell(p);
    return noise_centred(noise_face(noise_key(cell), noise_blend(p, cell)));
}

SHADE_CALL Vf noise_solid(V3 p) {
    V3 cell = noise_cell(p), t = noise_blend(p, cell);
    Vu key = noise_key(cell);
    return noise_centred(vf_lerp(noise_face(key, t), noise_face(key + NOISE_STEP_Z, t), t.z));
}

SHADE_CALL V3 noise_vector(V3 p) {
    V3 cell = noise_cell(p), t = noise_blend(p, cell);
    Vu key = noise_key(cell);
    return noise_centred3(v3_lerp(noise_face3(key, t), noise_face3(key + NOISE_STEP_Z, t), t.z));
}

/* What is left of a pattern of `cells` a unit once a pixel covers `footprint` units: its average takes over. */
SHADE Vf noise_contrast(float cells, Vf footprint) {
    return 1.0f / vf_sqrt(1.0f + vf_square(vf_square(footprint * cells)));
}
