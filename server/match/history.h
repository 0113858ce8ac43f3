// The figures behind the result's graphs. When the samples fill up, every other one goes and the period doubles.
#pragma once

#include "common/base/limits.h"
#include "server/sim/world.h"

enum { HISTORY_SAMPLES = 96 };

typedef enum { SERIES_MINED, SERIES_METAL, SERIES_MASS, SERIES_UNITS, SERIES_COUNT } Series;

typedef struct {
    int32_t doublings;
    int32_t count;
    uint64_t samples[MAX_COLONIES][SERIES_COUNT][HISTORY_SAMPLES];
} History;

// Call at the start and after every tick.
void history_observe(History *history, const World *world);
int64_t history_period_ticks(const History *history);
// In tonnes, or units.
uint64_t history_present_value(const World *world, size_t colony, Series series);
void history_archive(History *history, size_t colony_count, Archive *archive);
