/* The C side of render/shade/. The other files here are written once, in the common subset of C over lanes and
 * GLSL ES 3.00; a GLSL prelude gives the same names (these, and those of lanes_maths.h) for one pixel.
 *
 * In that subset: no pointers, casts, initialisers or implicit conversions; maths on vectors is by function; a choice
 * that differs between pixels is a select; `if (mask_any(...))` may only skip work that would change no pixel. */
#pragma once

#include "hints_read.h"
#include "lanes_maths.h"
#include "light/field.h"
#include "network.h"
#include "shading.h"

#define SHADE LANES_INLINE
/* For large functions with several callers. */
#define SHADE_CALL static __attribute__((noinline, unused))

/* Handles on the uniforms. In GLSL they are dummies, and the macros name the uniform blocks. */
typedef const Shading *ShadingRef;
typedef const Finish *FinishRef;
typedef const Field *FieldRef;
typedef const uint32_t *MixerRef;
#define LIGHTING(shading) ((shading)->lighting)
#define FINISH(finish) (*(finish))

typedef struct Skin Skin;
typedef struct Medium Medium;
typedef struct Exit Exit;
typedef struct Spot Spot;
typedef struct Layer Layer;
typedef struct Sheen Sheen;
typedef struct Outlook Outlook;
typedef struct Facing Facing;
typedef struct Depth Depth;
typedef struct Matte Matte;
typedef struct Chart Chart;
typedef struct Crossing Crossing;
typedef struct Glimpse Glimpse;
typedef struct Screen Screen;
typedef struct Company Company;
typedef struct Hunch Hunch;

/* It is too large to copy. GLSL takes it by value. */
typedef const Hunch *HunchRef;
#define HUNCH(hunch) (*(hunch))

SHADE Mask mask_and(Mask a, Mask b) { return a & b; }
SHADE V3 v3_uniform(Vec4 a) { return v3(vf(a.x), vf(a.y), vf(a.z)); }
/* For whole numbers only. */
SHADE Vu vu_from(Vf whole) { return (Vu)vi_from(whole); }
/* For values below 2^24. */
SHADE Vf vf_from_bits(Vu bits) { return vf_from((Vi)bits); }

SHADE V4 v4_mad(V4 a, V4 b, Vf t) { return v4_of(v3_mad(v3_of(a), v3_of(b), t), a.w + b.w * t); }
SHADE V4 v4_lerp(V4 a, V4 b, Vf t) { return v4_of(v3_lerp(v3_of(a), v3_of(b), t), vf_lerp(a.w, b.w, t)); }

/* Between each lane's texel and the next. */
SHADE V4 texels_lerp(const Vec4 *row, const int32_t *at, Vf t) {
    V4Pair texels = v4_gather_pair(row, sizeof *row, at);
    return v4_lerp(texels.first, texels.second, t);
}

/* Bilinear and clamped at the edges, with u and v from 0 to 1, as a GL texture is read. */
SHADE V4 map_sample(const Map *map, Vf u, Vf v) {
    float size = (float)map->size, last = size - 1.001f;
    Vf x = vf_clamp(u * size - 0.5f, 0, last), y = vf_clamp(v * size - 0.5f, 0, last);
    Vf left = vf_whole(x), top = vf_whole(y);
    int32_t at[LANES];
    vi_store(at, vi_from(top * size + left));
    return v4_lerp(texels_lerp(map->texels, at, x - left), texels_lerp(map->texels + map->size, at, x - left), y - top);
}

SHADE V4 sample_shadow(ShadingRef shading, Vf u, Vf v) { return map_sample(&shading->shadow, u, v); }
SHADE V4 sample_others(ShadingRef shading, Vf u, Vf v) { return map_sample(&shading->others, u, v); }
SHADE V4 sample_mirror(ShadingRef shading, Vf u, Vf v) { return map_sample(&shading->mirror, u, v); }
SHADE V4 sample_imprint(ShadingRef shading, Vf u, Vf v) { return map_sample(&shading->imprint, u, v); }

/* `soft` of the way to the blurred map, where there is one. */
SHADE V4 sample_ground(ShadingRef shading, Vf u, Vf v, Vf soft) {
    if (!shading->soft_ground.size) soft = vf(0);
    V4 sum = {0};
    for (int level = 0; level < 2; level++) {
        const Vf share = level ? soft : 1.0f - soft;
        if (!mask_any(share > 0.0f)) continue;
        const V4 texel = map_sample(level ? &shading->soft_ground : &shading->ground, u, v);
        sum = v4_mad(sum, texel, share);
    }
    return sum;
}

/* The lowest of the eight voxels round a point, clamped as a texture is, and how far past it the point lies. */
SHADE V3 field_cell(FieldRef field, V3 point, int32_t *at) {
    float side = (float)field->side, last = side - 1.001f;
    V3 p = v3(vf_clamp(point.x * side - 0.5f, 0, last), vf_clamp(point.y * side - 0.5f, 0, last),
              vf_clamp(point.z * side - 0.5f, 0, last));
    V3 low = v3(vf_whole(p.x), vf_whole(p.y), vf_whole(p.z));
    vi_store(at, vi_from((low.z * side + low.y) * side + low.x));
    return v3_sub(p, low);
}

SHADE V4 sample_field(FieldRef field, V3 point) {
    int32_t at[LANES];
    V3 past = field_cell(field, point, at);
    V4 edges[4];
    for (int k = 0; k < 4; k++) {
        const Vec4 *row = field->voxels + (ptrdiff_t)(k / 2 * field->side + k % 2) * field->side;
        edges[k] = texels_lerp(row, at, past.x);
    }
    return v4_lerp(v4_lerp(edges[0], edges[1], past.y), v4_lerp(edges[2], edges[3], past.y), past.z);
}

/* Between the two 16-bit halves of a word, times 2^16. The lower half adds less than 1 to the upper. */
SHADE Vf between_halves(Vf word, Vf t) { return vf_lerp(vf_from((Vi)((Vu)word << 16)), vf_from((Vi)word), t); }

SHADE Vf sample_distance(FieldRef field, V3 point) {
    int32_t at[LANES];
    V3 past = field_cell(field, point, at);
    V4 cell = v4_gather(field->faces, sizeof(FieldFace), at);
    return vf_lerp(vf_lerp(between_halves(cell.x, past.y), between_halves(cell.y, past.y), past.z),
                   vf_lerp(between_halves(cell.z, past.y), between_halves(cell.w, past.y), past.z), past.x) *
           (field->unit * 0x1p-16f);
}

SHADE void sample_hints(ShadingRef shading, V3 rest, Vf hints[HINTS_A_NODE]) {
    hints_read(&shading->hints, rest, hints);
}

/* From a column of the band table towards the next. `row` and `column` are whole numbers. */
SHADE V3 between_bands(ShadingRef shading, Vf row, Vf column, Vf t) {
    int32_t at[LANES];
    vi_store(at, vi_from(row * (float)BAND_COLUMNS + column));
    return v3_of(texels_lerp(shading->bands[0], at, t));
}

SHADE Vec4 fetch_lumps(ShadingRef shading, int clump, int texel) { return shading->lumps[clump][texel]; }

/* The sum of a Hunch's terms, as one of draft's mixers weighs them by its clues. */
SHADE V3 mixed_terms(MixerRef mixer, const Vf clues[HUNCH_CLUES], const V3 terms[HUNCH_TERMS]) {
    Vf gains[HUNCH_TERMS];
    network_run(HUNCH_SHAPE, mixer, clues, HUNCH_CLUES, gains);
    return network_sum(terms, gains, HUNCH_TERMS);
}
