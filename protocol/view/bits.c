#include "protocol/view/bits.h"

uint32_t bits_fixed(Bits *bits, uint32_t value, int count) {
    const uint64_t mask = (UINT64_C(1) << count) - 1;
    const size_t first = bits->position / 8;
    const size_t shift = bits->position % 8;
    bits->position += (size_t)count;
    const size_t end = bits_overran(bits) ? bits->size : bits_bytes_used(bits);
    uint64_t window = bits_reading(bits) ? 0 : (value & mask) << shift;
    for (size_t i = first; i < end; i++) {
        if (bits_reading(bits))
            window |= (uint64_t)bits->input[i] << 8 * (i - first);
        else
            bits->output[i] |= (uint8_t)(window >> 8 * (i - first));
    }
    return (uint32_t)(window >> shift & mask);
}

uint32_t bits_unsigned(Bits *bits, uint32_t value, int order) {
    uint64_t skipped = 0; // how many values have shorter codes
    int width = order;
    while (width < 32 && bits_fixed(bits, value - skipped >= UINT64_C(1) << width, 1))
        skipped += UINT64_C(1) << width++;
    return (uint32_t)(skipped + bits_fixed(bits, (uint32_t)(value - skipped), width));
}

int32_t bits_signed(Bits *bits, int32_t value, int order) {
    const uint32_t zigzag = bits_unsigned(bits, (uint32_t)value << 1 ^ (uint32_t)(value >> 31), order);
    return (int32_t)(zigzag >> 1 ^ -(zigzag & 1));
}
