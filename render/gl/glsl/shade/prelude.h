/* The GLSL side of render/shade/: the names of its prelude.h and of lanes_maths.h, for one pixel. It takes that
 * prelude's place on the include path. */
#pragma once

#include "inputs.glsl"

#define SHADE
#define SHADE_CALL
#define PI 3.14159265f

#define Vf float
#define Vu uint
#define Mask bool
#define V3 vec3
#define V4 vec4

#define ShadingRef int
#define FinishRef int
#define FieldRef int
#define MixerRef int
#define LIGHTING(shading) lighting
#define FINISH(handle) finish
/* What to pass for any of them. */
#define UNIFORMS 0

#define HunchRef Hunch
#define HUNCH(hunch) hunch

#define mask_any(m) (m)
#define mask_all(m) (m)
#define mask_and(a, b) ((a) && (b))
#define vu_from(whole) uint(int(whole))
#define vf_from_bits float

#define vf float
#define vf_min min
#define vf_max max
#define vf_abs abs
#define vf_sqrt sqrt
#define vf_floor floor
#define vf_clamp clamp
#define vf_lerp mix
#define vf_exp exp
#define vf_exp2 exp2
#define vf_log2 log2
#define vf_sin sin
#define vf_select(m, yes, no) ((m) ? (yes) : (no))
#define vf_saturate(x) clamp(x, 0.0f, 1.0f)
#define vf_ease(x) smoothstep(0.0f, 1.0f, x)
/* GLSL's own leaves `from` above `to` undefined. */
float vf_smoothstep(float from, float to, float x) { return vf_ease((x - from) / (to - from)); }
float vf_square(float x) { return x * x; }

#define v3 vec3
#define v3_all vec3
#define v3_of vec3
#define v3_uniform vec3
#define v4_of vec4
#define v3_add(a, b) ((a) + (b))
#define v3_sub(a, b) ((a) - (b))
#define v3_mul(a, b) ((a) * (b))
#define v3_scale(a, s) ((a) * (s))
#define v3_neg(a) (-(a))
#define v3_mad(a, b, s) ((a) + (b) * (s))
#define v3_lerp mix
#define v4_lerp mix
#define v3_min min
#define v3_max max
#define v3_exp exp
#define v3_dot dot
#define v3_cross cross
#define v3_length length
#define v3_select vf_select
float v3_largest(vec3 a) { return max(a.x, max(a.y, a.z)); }
vec3 v3_unit(vec3 a) { return a * inversesqrt(max(dot(a, a), 1e-30f)); }

/* With a level given, a texture may be read where neighbouring pixels took another branch. */
#define sample_shadow(shading, u, v) textureLod(shadow_map, vec2(u, v), 0.0f)
#define sample_others(shading, u, v) textureLod(others_map, vec2(u, v), 0.0f)
#define sample_mirror(shading, u, v) textureLod(mirror_map, vec2(u, v), 0.0f)
#define sample_ground(shading, u, v, soft) textureLod(ground_map, vec2(u, v), 0.0f)
#define sample_imprint(shading, u, v) textureLod(imprint_map, vec2(u, v), 0.0f)
#define sample_field(field, point) textureLod(field_map, point, 0.0f)
#define sample_distance(field, point) sample_field(field, point).w
#define fetch_lumps(shading, clump, texel) texelFetch(lump_table, ivec2(texel, clump), 0)

vec3 between_bands(ShadingRef shading, float row, float column, float t) {
    ivec2 at = ivec2(column, row);
    return mix(texelFetch(band_table, at, 0).xyz, texelFetch(band_table, at + ivec2(1, 0), 0).xyz, t);
}

#include "network.glsl"
