// A stream of bits that is read and written by the same calls, so a format is described once: each call takes the
// value to write, and returns the value that is in the stream.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Past its end a stream reads zeros and writes nothing, but goes on counting. So a writer with no room measures.
typedef struct {
    const uint8_t *input;
    uint8_t *output; // zeroed beforehand
    size_t size;     // bytes
    size_t position; // bits
} Bits;

static inline bool bits_reading(const Bits *bits) {
    return bits->input != NULL;
}

static inline size_t bits_bytes_used(const Bits *bits) {
    return (bits->position + 7) / 8;
}

static inline bool bits_overran(const Bits *bits) {
    return bits_bytes_used(bits) > bits->size;
}

// Unwrites what follows that position, which is within the stream.
void bits_take_back(Bits *bits, size_t position);

// The low `count` bits, up to 32.
uint32_t bits_fixed(Bits *bits, uint32_t value, int count);
// An exponential Golomb code: values below 2^order take order + 1 bits, and each doubling takes two more.
uint32_t bits_unsigned(Bits *bits, uint32_t value, int order);
int32_t bits_signed(Bits *bits, int32_t value, int order);

// How many bits hold every value up to `greatest`.
static inline int bits_needed(uint32_t greatest) {
    return greatest == 0 ? 0 : 32 - __builtin_clz(greatest);
}
