// The simulation's integer units. A name's suffix gives its unit: _g grams, _j joules, _m metres or cells, _s seconds,
// _ticks. A length with no suffix is in steps of 1/1024 m, and a velocity is in such steps a tick.
#pragma once

#include <stdint.h>

enum {
    TICKS_PER_SECOND = 20,
    METRE_SHIFT = 10,
    METRE = 1 << METRE_SHIFT,
};

#define TONNE INT64_C(1000000)     // grams
#define MEGAJOULE INT64_C(1000000) // joules

// value x numerator / denominator, rounded towards zero. The product may pass 64 bits; the result may not.
static inline int64_t scale(int64_t value, int64_t numerator, int64_t denominator) {
    int64_t product = 0;
    if (!__builtin_mul_overflow(value, numerator, &product))
        return product / denominator;
    return (int64_t)(__extension__(__int128) value * numerator / denominator);
}
