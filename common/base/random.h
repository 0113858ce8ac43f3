// Repeatable random numbers for the game (SplitMix64). Secrets come from libsodium instead.
#pragma once

#include <stdint.h>

// Any state is valid, so (Random){seed} is a stream.
typedef struct {
    uint64_t state;
} Random;

#define RANDOM_STEP UINT64_C(0x9E3779B97F4A7C15)

// Scrambles a number, one to one.
static inline uint64_t random_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94D049BB133111EB);
    return value ^ (value >> 31);
}

// A seed of its own for each `purpose`; nest it to hash coordinates.
static inline uint64_t random_derive(uint64_t seed, uint64_t purpose) {
    return random_mix(random_mix(seed + RANDOM_STEP) ^ purpose);
}

static inline uint64_t random_next(Random *random) {
    random->state += RANDOM_STEP;
    return random_mix(random->state);
}

// From 0 to bound - 1.
static inline uint64_t random_below(Random *random, uint64_t bound) {
    return (uint64_t)(__extension__(unsigned __int128) random_next(random) * bound >> 64);
}

// From low to high, both included.
static inline int32_t random_between(Random *random, int32_t low, int32_t high) {
    return (int32_t)(low + (int64_t)random_below(random, (uint64_t)((int64_t)high - low + 1)));
}

// From 0 up to, but not including, 1.
static inline double random_fraction(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}
