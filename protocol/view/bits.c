#include "protocol/view/bits.h"
#include <glib.h>
#include <string.h>

void bits_take_back(Bits *bits, size_t position) {
    bits->output[position / 8] &= (uint8_t)((1U << position % 8) - 1);
    memset(&bits->output[position / 8 + 1], 0, bits->size - position / 8 - 1);
    bits->position = position;
}

// Up to 56 bits.
static inline uint64_t code_window(Bits *bits, uint64_t value, int count) {
    const uint64_t mask = (UINT64_C(1) << count) - 1;
    const size_t first = bits->position / 8;
    const size_t shift = bits->position % 8;
    bits->position += (size_t)count;
    if (first >= bits->size)
        return bits_reading(bits) ? 0 : value & mask;
    const uint8_t *bytes = bits_reading(bits) ? bits->input : bits->output;
    const bool is_whole = bits->size - first >= sizeof(uint64_t); // a constant size takes no call
    uint64_t window = 0;
    if (is_whole)
        memcpy(&window, &bytes[first], sizeof window);
    else
        memcpy(&window, &bytes[first], bits->size - first);
    if (bits_reading(bits))
        return GUINT64_FROM_LE(window) >> shift & mask;
    window |= GUINT64_TO_LE((value & mask) << shift);
    if (is_whole)
        memcpy(&bits->output[first], &window, sizeof window);
    else
        memcpy(&bits->output[first], &window, bits->size - first);
    return value & mask;
}

uint32_t bits_fixed(Bits *bits, uint32_t value, int count) {
    return (uint32_t)code_window(bits, value, count);
}

// A one for each doubling of the width; a zero, unless the width has reached 32; then the value's place in its width.
uint32_t bits_unsigned(Bits *bits, uint32_t value, int order) {
    const int most = 32 - order;
    int doublings = 63 - __builtin_clzll(((uint64_t)value >> order) + 1);
    if (bits_reading(bits)) {
        Bits ahead = *bits;
        doublings = __builtin_ctzll(~code_window(&ahead, 0, most));
    }
    const uint64_t ones = (UINT64_C(1) << doublings) - 1;
    code_window(bits, ones, doublings + (doublings < most));
    const uint64_t skipped = ones << order; // how many values have shorter codes
    return (uint32_t)(skipped + code_window(bits, value - skipped, order + doublings));
}

int32_t bits_signed(Bits *bits, int32_t value, int order) {
    const uint32_t zigzag = bits_unsigned(bits, (uint32_t)value << 1 ^ (uint32_t)(value >> 31), order);
    return (int32_t)(zigzag >> 1 ^ -(zigzag & 1));
}
