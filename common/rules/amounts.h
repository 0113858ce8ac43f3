// Between the units of measure that people use and the simulation's whole ones, which are rounded to the nearest.
#pragma once

#include "common/base/units.h"

// For amounts that are not negative.
static inline int64_t nearest_whole(double amount) {
    return (int64_t)(amount + 0.5);
}

static inline int64_t grams_of(double tonnes) {
    return nearest_whole(tonnes * (double)TONNE);
}

static inline int64_t joules_of(double megajoules) {
    return nearest_whole(megajoules * (double)MEGAJOULE);
}

static inline int32_t length_of(double metres) {
    return (int32_t)nearest_whole(metres * METRE);
}

static inline int64_t ticks_of(double seconds) {
    return nearest_whole(seconds * TICKS_PER_SECOND);
}

// Multiplies grams or joules by one of the rules' ratios. MJ for each tonne are also joules for each gram.
static inline int64_t times(int64_t amount, double ratio) {
    return nearest_whole((double)amount * ratio);
}

static inline double in_tonnes(int64_t mass_g) {
    return (double)mass_g / (double)TONNE;
}

static inline double in_megajoules(int64_t energy_j) {
    return (double)energy_j / (double)MEGAJOULE;
}

static inline double in_megawatts(int64_t joules_a_tick) {
    return in_megajoules(joules_a_tick * TICKS_PER_SECOND);
}

static inline double in_metres(int64_t length) {
    return (double)length / METRE;
}

static inline double in_seconds(int64_t ticks) {
    return (double)ticks / TICKS_PER_SECOND;
}
