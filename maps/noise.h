// Smooth random fields over the plane, in integers, so that they are the same on every machine.
#pragma once

#include "common/base/geometry.h"

enum { NOISE_ONE = 4096 };

typedef struct {
    uint32_t seed;
    int64_t frequency; // lattice cells in 2^32 steps of a Point
} Noise;

// `wavelength` is the usual distance from a hill to a hollow, in steps of 1/1024 m.
static inline Noise noise_make(uint64_t seed, int64_t wavelength) {
    return (Noise){(uint32_t)seed, (INT64_C(1) << 32) / wavelength};
}

// From about -NOISE_ONE to NOISE_ONE; two thirds of the plane lie within 0.4 of that.
int32_t noise_at(Noise noise, Point point);

// With finer and fainter layers added: `octaves` in all.
int32_t noise_layered(Noise noise, Point point, int octaves);
