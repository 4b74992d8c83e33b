/* The random numbers of one path among many, a path a lane. Each draw is uniform and independent of the path's others,
 * but the paths' first draws cover their range evenly, as do their second draws, and so on. The points are Sobol's,
 * shuffled and scrambled anew for every draw. The method is Burley's ("Practical hash-based Owen scrambling", 2020). */
#pragma once

#include "lanes.h"

enum { SCRAMBLE_ROUNDS = 4 };

typedef struct {
    Vu seed; /* the same for all the paths */
    Vu path; /* its bits reversed */
} Draws;

/* Each is between 0 and 1, and is neither. */
typedef struct {
    Vf x, y;
} DrawnPair;

/* Every bit of the result depends on every bit given. The multipliers are Wellons's ("lowbias32"). */
LANES_INLINE Vu bits_mixed(Vu bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    bits = (bits ^ bits >> 15) * 0x846ca68bU;
    return bits ^ bits >> 16;
}

LANES_INLINE Vu bits_reversed(Vu bits) {
    bits = bits << 16 | bits >> 16;
    bits = (bits & 0x00ff00ffU) << 8 | (bits >> 8 & 0x00ff00ffU);
    bits = (bits & 0x0f0f0f0fU) << 4 | (bits >> 4 & 0x0f0f0f0fU);
    bits = (bits & 0x33333333U) << 2 | (bits >> 2 & 0x33333333U);
    return (bits & 0x55555555U) << 1 | (bits >> 1 & 0x55555555U);
}

/* Any run of paths is spread evenly, and best if its length is a power of two. Other keys give unrelated draws. */
LANES_INLINE Draws draws_of(Vu key, Vu path) { return (Draws){bits_mixed(key), bits_reversed(path)}; }

LANES_INLINE Vu next_seed(Draws *draws) { return bits_mixed(draws->seed += 0x9e3779b9U); }

/* For work that is done only while some lane needs it: how much it draws must not change the draws that follow. */
LANES_INLINE Draws draws_apart(Draws *draws) { return (Draws){next_seed(draws), draws->path}; }

/* Each bit is flipped or not by the seed and the bits below it alone. That is so of x times (2x + an odd number), and
 * of an exclusive or. The lowest bits matter most, so each round brings fresh ones of the seed down to them. */
LANES_INLINE Vu bits_scrambled(Vu bits, Vu seed) {
    Vu other = bits_mixed(seed);
#pragma GCC unroll 4
    for (int round = 0; round < SCRAMBLE_ROUNDS; round++) {
        bits ^= seed;
        bits *= bits + bits + (other | 1);
        seed = seed >> 8 | seed << 24, other = other >> 8 | other << 24;
    }
    return bits;
}

/* Sobol's second coordinate multiplies them by Pascal's triangle, modulo 2. */
LANES_INLINE Vu bits_by_pascal(Vu bits) {
    bits ^= (bits & 0xaaaaaaaaU) >> 1;
    bits ^= (bits & 0xccccccccU) >> 2;
    bits ^= (bits & 0xf0f0f0f0U) >> 4;
    bits ^= (bits & 0xff00ff00U) >> 8;
    return bits ^ bits >> 16;
}

LANES_INLINE Vu shuffled_path(Draws *draws) { return bits_reversed(bits_scrambled(draws->path, next_seed(draws))); }

/* The lowest of the `digits` is the first after the point. */
LANES_INLINE Vf scrambled_fraction(Draws *draws, Vu digits) {
    return (vf_from((Vi)(bits_reversed(bits_scrambled(digits, next_seed(draws))) >> 9)) + 0.5f) * 0x1p-23f;
}

static inline Vf draw_unit(Draws *draws) { return scrambled_fraction(draws, shuffled_path(draws)); }

/* Over the paths, the pairs cover the square evenly. */
static inline DrawnPair draw_pair(Draws *draws) {
    const Vu path = shuffled_path(draws);
    const Vf x = scrambled_fraction(draws, path);
    return (DrawnPair){x, scrambled_fraction(draws, bits_by_pascal(path))};
}
