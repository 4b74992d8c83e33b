/* Hashes of state and cache keys. Not for security. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define HASH_START UINT64_C(0x9e3779b97f4a7c15)

/* A bijection in which every input bit moves every output bit (the finaliser of SplitMix64, Steele et al. 2014). */
static inline uint64_t hash_mix(uint64_t x) {
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

static inline uint64_t hash_add(uint64_t hash, uint64_t value) { return hash_mix(hash + HASH_START) ^ value; }

/* Folds bytes into `hash`. They must hold no padding, pointer or size_t, which differ between targets. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
