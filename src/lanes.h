/* One wide float over every instruction set: 16 lanes on AVX-512, 8 on AVX2, 4 elsewhere. For *_lanes.c files (see
 * isa.h).
 *
 * Operators come from the compiler's vector extensions and accept a scalar on one side; a comparison gives a Mask.
 * Every function here treats each lane alone and rounds as the scalar code would, so the width never shows. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "isa.h"
#include "maths.h"

/* Each target's smallest header: all of immintrin.h takes longer to read than most kernels take to compile. */
#if defined(LANES_AVX2) || defined(LANES_AVX512)
#include <immintrin.h>
#elif defined(__SSE2__) && !defined(__wasm__)
#include <emmintrin.h>
#define LANES_X86
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#if defined(LANES_AVX512) && !defined(LANES_PACKED)
#define LANE_COUNT 16
#elif defined(LANES_AVX2) || defined(LANES_AVX512)
#define LANE_COUNT 8
#else
#define LANE_COUNT 4
#endif
enum { LANES = LANE_COUNT };

#define LANES_INLINE static inline __attribute__((always_inline, unused))

typedef float Vf __attribute__((vector_size(4 * LANES)));
typedef int32_t Vi __attribute__((vector_size(4 * LANES)));
typedef uint32_t Vu __attribute__((vector_size(4 * LANES)));
typedef Vi Mask; /* each lane all ones or all zeros */

#if LANE_COUNT == 16
LANES_INLINE Vf vf(float x) { return _mm512_set1_ps(x); }
LANES_INLINE Vi vi(int32_t x) { return (Vi)_mm512_set1_epi32(x); }
LANES_INLINE Vi vi_iota(void) { return (Vi){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}; }
#elif LANE_COUNT == 8
LANES_INLINE Vf vf(float x) { return (Vf){x, x, x, x, x, x, x, x}; }
LANES_INLINE Vi vi(int32_t x) { return (Vi){x, x, x, x, x, x, x, x}; }
LANES_INLINE Vi vi_iota(void) { return (Vi){0, 1, 2, 3, 4, 5, 6, 7}; }
#else
LANES_INLINE Vf vf(float x) { return (Vf){x, x, x, x}; }
LANES_INLINE Vi vi(int32_t x) { return (Vi){x, x, x, x}; }
LANES_INLINE Vi vi_iota(void) { return (Vi){0, 1, 2, 3}; }
#endif

/* Loads and stores need no alignment. */
LANES_INLINE Vf vf_load(const float *from) {
    Vf v;
    memcpy(&v, from, sizeof v);
    return v;
}
LANES_INLINE Vi vi_load(const int32_t *from) {
    Vi v;
    memcpy(&v, from, sizeof v);
    return v;
}
LANES_INLINE void vf_store(float *to, Vf v) { memcpy(to, &v, sizeof v); }
LANES_INLINE void vi_store(int32_t *to, Vi v) { memcpy(to, &v, sizeof v); }

LANES_INLINE Vf vf_from(Vi v) { return __builtin_convertvector(v, Vf); }
/* Rounds towards zero. Clamp first: targets disagree on what does not fit. */
LANES_INLINE Vi vi_from(Vf v) { return __builtin_convertvector(v, Vi); }

/* vf_min is a < b ? a : b and vf_max is a > b ? a : b, also for NaN and -0. mask_bits has lane i in bit i. */
#if LANE_COUNT == 16
LANES_INLINE Vf vf_select(Mask m, Vf yes, Vf no) { return (Vf)((m & (Vi)yes) | (~m & (Vi)no)); }
LANES_INLINE Vf vf_min(Vf a, Vf b) { return _mm512_min_ps(a, b); }
LANES_INLINE Vf vf_max(Vf a, Vf b) { return _mm512_max_ps(a, b); }
LANES_INLINE Vf vf_sqrt(Vf a) { return _mm512_sqrt_ps(a); }
LANES_INLINE unsigned mask_bits(Mask m) { return _mm512_movepi32_mask((__m512i)m); }
#elif LANE_COUNT == 8
LANES_INLINE Vf vf_select(Mask m, Vf yes, Vf no) { return _mm256_blendv_ps(no, yes, (Vf)m); }
LANES_INLINE Vf vf_min(Vf a, Vf b) { return _mm256_min_ps(a, b); }
LANES_INLINE Vf vf_max(Vf a, Vf b) { return _mm256_max_ps(a, b); }
LANES_INLINE Vf vf_sqrt(Vf a) { return _mm256_sqrt_ps(a); }
LANES_INLINE unsigned mask_bits(Mask m) { return (unsigned)_mm256_movemask_ps((Vf)m); }
#else
LANES_INLINE Vf vf_select(Mask m, Vf yes, Vf no) { return (Vf)((m & (Vi)yes) | (~m & (Vi)no)); }
#if defined(LANES_X86)
LANES_INLINE Vf vf_min(Vf a, Vf b) { return _mm_min_ps(a, b); }
LANES_INLINE Vf vf_max(Vf a, Vf b) { return _mm_max_ps(a, b); }
LANES_INLINE Vf vf_sqrt(Vf a) { return _mm_sqrt_ps(a); }
LANES_INLINE unsigned mask_bits(Mask m) { return (unsigned)_mm_movemask_ps((Vf)m); }
#elif defined(__wasm_simd128__)
LANES_INLINE Vf vf_min(Vf a, Vf b) { return (Vf)wasm_f32x4_pmin((v128_t)b, (v128_t)a); }
LANES_INLINE Vf vf_max(Vf a, Vf b) { return (Vf)wasm_f32x4_pmax((v128_t)b, (v128_t)a); }
LANES_INLINE Vf vf_sqrt(Vf a) { return (Vf)wasm_f32x4_sqrt((v128_t)a); }
LANES_INLINE unsigned mask_bits(Mask m) { return (unsigned)wasm_i32x4_bitmask((v128_t)m); }
#else
LANES_INLINE Vf vf_min(Vf a, Vf b) { return vf_select(a < b, a, b); }
LANES_INLINE Vf vf_max(Vf a, Vf b) { return vf_select(a > b, a, b); }
LANES_INLINE Vf vf_sqrt(Vf a) { return (Vf){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])}; }
LANES_INLINE unsigned mask_bits(Mask m) { return (unsigned)((m[0] & 1) | (m[1] & 2) | (m[2] & 4) | (m[3] & 8)); }
#endif
#endif

LANES_INLINE Vi vi_select(Mask m, Vi yes, Vi no) { return (Vi)vf_select(m, (Vf)yes, (Vf)no); }
#if LANE_COUNT == 16
LANES_INLINE Vi vi_min(Vi a, Vi b) { return (Vi)_mm512_min_epi32((__m512i)a, (__m512i)b); }
#elif LANE_COUNT == 8
LANES_INLINE Vi vi_min(Vi a, Vi b) { return (Vi)_mm256_min_epi32((__m256i)a, (__m256i)b); }
#else
LANES_INLINE Vi vi_min(Vi a, Vi b) { return vi_select(a < b, a, b); }
#endif

/* Two numbers a lane, each held from 0 to INT16_MAX, as the halves of a word. */
LANES_INLINE Vu pairs_clamped(Vi low, Vi high) {
#if LANE_COUNT == 16
    const __m512i apart = _mm512_max_epi16(_mm512_packs_epi32((__m512i)low, (__m512i)high), _mm512_setzero_si512());
    return (Vu)_mm512_shuffle_epi8(apart, _mm512_set4_epi32(0x0f0e0706, 0x0d0c0504, 0x0b0a0302, 0x09080100));
#elif LANE_COUNT == 8
    const __m256i apart = _mm256_max_epi16(_mm256_packs_epi32((__m256i)low, (__m256i)high), _mm256_setzero_si256());
    return (Vu)_mm256_shuffle_epi8(
        apart, _mm256_broadcastsi128_si256(_mm_set_epi32(0x0f0e0706, 0x0d0c0504, 0x0b0a0302, 0x09080100)));
#elif defined(__wasm_simd128__)
    const v128_t apart = wasm_i16x8_max(wasm_i16x8_narrow_i32x4((v128_t)low, (v128_t)high), wasm_i16x8_splat(0));
    return (Vu)wasm_i16x8_shuffle(apart, apart, 0, 4, 1, 5, 2, 6, 3, 7);
#else
    return (Vu)vi_min(low & (low > 0), vi(INT16_MAX)) | (Vu)vi_min(high & (high > 0), vi(INT16_MAX)) << 16;
#endif
}

/* Each lane of `a`, and `b`, holds two signed 16-bit numbers. Adds their products to `sum`, modulo 2^32. */
LANES_INLINE Vu pairs_mad(Vu sum, Vu a, uint32_t b) {
    Vu each = (Vu)vi((int32_t)b);
#if LANE_COUNT == 16
    return (Vu)_mm512_dpwssd_epi32((__m512i)sum, (__m512i)a, (__m512i)each);
#elif LANE_COUNT == 8
    return sum + (Vu)_mm256_madd_epi16((__m256i)a, (__m256i)each);
#elif defined(LANES_X86)
    return sum + (Vu)_mm_madd_epi16((__m128i)a, (__m128i)each);
#elif defined(__wasm_simd128__)
    return sum + (Vu)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)each);
#else
    return sum + (Vu)(((Vi)(a << 16) >> 16) * ((Vi)(each << 16) >> 16)) + (Vu)(((Vi)a >> 16) * ((Vi)each >> 16));
#endif
}

/* Use these two only to skip work that would change no lane: which items share a vector depends on the width. */
LANES_INLINE bool mask_any(Mask m) { return mask_bits(m) != 0; }
LANES_INLINE bool mask_all(Mask m) { return mask_bits(m) == (1U << LANES) - 1; }

LANES_INLINE Vf vf_abs(Vf a) { return (Vf)((Vi)a & INT32_MAX); }
/* For |a| below 2^31; -0 gives +0. */
LANES_INLINE Vi vi_floor(Vf a) {
    Vi whole = vi_from(a);
    return whole + (vf_from(whole) > a);
}
/* vf_whole is a quicker vf_floor for +0 and above. */
#if LANE_COUNT == 16
LANES_INLINE Vf vf_whole(Vf a) { return _mm512_floor_ps(a); }
#elif LANE_COUNT == 8
LANES_INLINE Vf vf_whole(Vf a) { return _mm256_floor_ps(a); }
#elif defined(__wasm_simd128__)
LANES_INLINE Vf vf_whole(Vf a) { return (Vf)wasm_f32x4_floor((v128_t)a); }
#else
LANES_INLINE Vf vf_whole(Vf a) { return vf_from(vi_from(a)); }
#endif
#if LANE_COUNT > 4 || defined(__wasm_simd128__)
LANES_INLINE Vf vf_floor(Vf a) { return vf_whole(a) + 0.0f; }
#else
LANES_INLINE Vf vf_floor(Vf a) { return vf_from(vi_floor(a)); }
#endif
