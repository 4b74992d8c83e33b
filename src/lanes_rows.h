/* Between lanes and memory that holds rows of four floats. */
#pragma once

#include "lanes.h"

/* Four floats a lane: the columns of LANES rows. */
typedef struct {
    Vf x, y, z, w;
} V4;

#ifdef __clang__
#define LANES_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define LANES_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Vi){__VA_ARGS__})
#endif
/* The same shuffle in each group of four lanes, where 0 to 3 are of `a` and 4 to 7 of `b`. */
#define LANES_PLACE(group, i) (4 * (group) + (i) % 4 + (i) / 4 * LANE_COUNT)
#define LANES_GROUP(n, i, j, k, l) LANES_PLACE(n, i), LANES_PLACE(n, j), LANES_PLACE(n, k), LANES_PLACE(n, l)
#if LANE_COUNT == 16
#define LANES_SHUFFLE4(a, b, ...)                                                                                      \
    LANES_SHUFFLE(a, b, LANES_GROUP(0, __VA_ARGS__), LANES_GROUP(1, __VA_ARGS__), LANES_GROUP(2, __VA_ARGS__),         \
                  LANES_GROUP(3, __VA_ARGS__))
#elif LANE_COUNT == 8
#define LANES_SHUFFLE4(a, b, ...) LANES_SHUFFLE(a, b, LANES_GROUP(0, __VA_ARGS__), LANES_GROUP(1, __VA_ARGS__))
#else
#define LANES_SHUFFLE4(a, b, ...) LANES_SHUFFLE(a, b, __VA_ARGS__)
#endif

/* Swaps rows and columns in each group of four lanes. */
LANES_INLINE V4 v4_transpose(V4 m) {
    Vf a = LANES_SHUFFLE4(m.x, m.y, 0, 4, 1, 5), b = LANES_SHUFFLE4(m.x, m.y, 2, 6, 3, 7);
    Vf c = LANES_SHUFFLE4(m.z, m.w, 0, 4, 1, 5), d = LANES_SHUFFLE4(m.z, m.w, 2, 6, 3, 7);
    return (V4){LANES_SHUFFLE4(a, c, 0, 1, 4, 5), LANES_SHUFFLE4(a, c, 2, 3, 6, 7), LANES_SHUFFLE4(b, d, 0, 1, 4, 5),
                LANES_SHUFFLE4(b, d, 2, 3, 6, 7)};
}

/* Row `lane`, and beside it every fourth row that the vector has room for. */
LANES_INLINE Vf lanes_load_row(const char *base, size_t stride, const int32_t *index, int lane) {
    const float *row = (const float *)(base + stride * (size_t)index[lane]);
#if LANE_COUNT == 16
    Vf rows = _mm512_castps128_ps512(_mm_loadu_ps(row));
    rows = _mm512_insertf32x4(rows, _mm_loadu_ps((const float *)(base + stride * (size_t)index[lane + 4])), 1);
    rows = _mm512_insertf32x4(rows, _mm_loadu_ps((const float *)(base + stride * (size_t)index[lane + 8])), 2);
    return _mm512_insertf32x4(rows, _mm_loadu_ps((const float *)(base + stride * (size_t)index[lane + 12])), 3);
#elif LANE_COUNT == 8
    return _mm256_loadu2_m128((const float *)(base + stride * (size_t)index[lane + 4]), row);
#else
    return vf_load(row);
#endif
}

LANES_INLINE void lanes_store_row(char *base, size_t stride, const int32_t *index, int lane, Vf rows) {
    float *row = (float *)(base + stride * (size_t)index[lane]);
#if LANE_COUNT == 16
    _mm_storeu_ps(row, _mm512_castps512_ps128(rows));
    _mm_storeu_ps((float *)(base + stride * (size_t)index[lane + 4]), _mm512_extractf32x4_ps(rows, 1));
    _mm_storeu_ps((float *)(base + stride * (size_t)index[lane + 8]), _mm512_extractf32x4_ps(rows, 2));
    _mm_storeu_ps((float *)(base + stride * (size_t)index[lane + 12]), _mm512_extractf32x4_ps(rows, 3));
#elif LANE_COUNT == 8
    _mm256_storeu2_m128((float *)(base + stride * (size_t)index[lane + 4]), row, rows);
#else
    vf_store(row, rows);
#endif
}

/* Lane i gets the four floats at base + stride * index[i]. The stride is in bytes. */
LANES_INLINE V4 v4_gather(const void *base, size_t stride, const int32_t *index) {
    return v4_transpose((V4){lanes_load_row(base, stride, index, 0), lanes_load_row(base, stride, index, 1),
                             lanes_load_row(base, stride, index, 2), lanes_load_row(base, stride, index, 3)});
}

typedef struct {
    V4 first, second;
} V4Pair;

#if LANE_COUNT == 16
/* Two rows from `lane`, and two from `lane + 4`. */
LANES_INLINE Vf lanes_load_pairs(const char *base, size_t stride, const int32_t *index, int lane) {
    Vf low = _mm512_castps256_ps512(_mm256_loadu_ps((const float *)(base + stride * (size_t)index[lane])));
    return _mm512_insertf32x8(low, _mm256_loadu_ps((const float *)(base + stride * (size_t)index[lane + 4])), 1);
}
#endif

/* The same for the eight floats there. */
LANES_INLINE V4Pair v4_gather_pair(const void *base, size_t stride, const int32_t *index) {
#if LANE_COUNT == 16
    Vf even[4], odd[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        Vf low = lanes_load_pairs(base, stride, index, i), high = lanes_load_pairs(base, stride, index, i + 8);
        even[i] = _mm512_shuffle_f32x4(low, high, _MM_SHUFFLE(2, 0, 2, 0));
        odd[i] = _mm512_shuffle_f32x4(low, high, _MM_SHUFFLE(3, 1, 3, 1));
    }
    return (V4Pair){v4_transpose((V4){even[0], even[1], even[2], even[3]}),
                    v4_transpose((V4){odd[0], odd[1], odd[2], odd[3]})};
#else
    return (V4Pair){v4_gather(base, stride, index), v4_gather((const float *)base + 4, stride, index)};
#endif
}

/* The reverse of v4_gather. Lanes that share an index must hold the same values, or point at a row that nothing reads.
 */
LANES_INLINE void v4_scatter(void *base, size_t stride, const int32_t *index, V4 v) {
    V4 rows = v4_transpose(v);
    lanes_store_row(base, stride, index, 0, rows.x);
    lanes_store_row(base, stride, index, 1, rows.y);
    lanes_store_row(base, stride, index, 2, rows.z);
    lanes_store_row(base, stride, index, 3, rows.w);
}

LANES_INLINE V4 v4_gather_at(const void *base, size_t stride, Vi index) {
    int32_t rows[LANES];
    vi_store(rows, index);
    return v4_gather(base, stride, rows);
}

/* The same for LANES rows that lie one after another. */
static const int32_t LANES_IN_ORDER[MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
/* The index that scatters the lanes with these bits to the end of a list of `count` rows. The others, and any that find
 * it full, go to the spare row at `capacity`. Returns the new count. */
LANES_INLINE int lanes_append(unsigned bits, int count, int capacity, int32_t *index) {
    for (int lane = 0; lane < LANES; lane++) {
        const int taken = (int)(bits >> lane & 1) & (count < capacity);
        index[lane] = taken ? count : capacity;
        count += taken;
    }
    return count;
}

LANES_INLINE V4 v4_load_rows(const void *rows) { return v4_gather(rows, 4 * sizeof(float), LANES_IN_ORDER); }
LANES_INLINE void v4_store_rows(void *rows, V4 v) { v4_scatter(rows, 4 * sizeof(float), LANES_IN_ORDER, v); }

/* One row, for work that goes an item at a time. */
typedef float Row __attribute__((vector_size(16), aligned(4), may_alias));
