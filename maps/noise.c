#include "maps/noise.h"

enum { FRACTION_BITS = 12, FRACTION_ONE = 1 << FRACTION_BITS };

// The height at (x, y) of a slope through a corner of the lattice, in a direction that the corner's hash chooses.
static inline int32_t slope(uint32_t hash, int32_t x, int32_t y) {
    static const int8_t DIRECTIONS[16][2] = {
        {100, 20},   {85, 57},   {57, 85},   {20, 100},   {-20, 100}, {-57, 85}, {-85, 57}, {-100, 20},
        {-100, -20}, {-85, -57}, {-57, -85}, {-20, -100}, {20, -100}, {57, -85}, {85, -57}, {100, -20},
    };
    const int8_t *direction = DIRECTIONS[(hash ^ hash >> 15) * 0x2C1B3C6DU >> 28];
    return (direction[0] * x + direction[1] * y) >> 6;
}

static inline int32_t ease(int32_t fraction) {
    return (fraction * fraction >> FRACTION_BITS) * (3 * FRACTION_ONE - 2 * fraction) >> FRACTION_BITS;
}

static inline int32_t blend(int32_t from, int32_t to, int32_t share) {
    return from + ((to - from) * share >> FRACTION_BITS);
}

int32_t noise_at(Noise noise, Point point) {
    static const uint32_t STEP_X = 0x9E3779B1U;
    static const uint32_t STEP_Y = 0x85EBCA77U;
    // The lattice is turned off the axes and shifted by the seed, or its lines and its zeros would show.
    const int64_t u = ((point.x * INT64_C(13) + point.y * INT64_C(9)) * noise.frequency >> 24) + (noise.seed & 0xFFF);
    const int64_t v = ((point.y * INT64_C(13) - point.x * INT64_C(9)) * noise.frequency >> 24) + (noise.seed >> 20);
    const int32_t x = (int32_t)(u & (FRACTION_ONE - 1));
    const int32_t y = (int32_t)(v & (FRACTION_ONE - 1));
    const uint32_t corner =
        (uint32_t)(u >> FRACTION_BITS) * STEP_X + (uint32_t)(v >> FRACTION_BITS) * STEP_Y + noise.seed;
    const int32_t across = ease(x);
    const int32_t upper = blend(slope(corner, x, y), slope(corner + STEP_X, x - FRACTION_ONE, y), across);
    const int32_t lower = blend(slope(corner + STEP_Y, x, y - FRACTION_ONE),
                                slope(corner + STEP_X + STEP_Y, x - FRACTION_ONE, y - FRACTION_ONE), across);
    return blend(upper, lower, ease(y));
}

int32_t noise_layered(Noise noise, Point point, int octaves) {
    int32_t sum = noise_at(noise, point);
    int32_t weight = FRACTION_ONE;
    for (int octave = 1; octave < octaves; octave++) {
        noise = (Noise){noise.seed * 0x2545F491U + 1, noise.frequency * 37 / 16};
        weight = weight * 29 / 64;
        sum += noise_at(noise, point) * weight >> FRACTION_BITS;
    }
    return sum;
}
