#include "server/match/history.h"

enum { FIRST_PERIOD_TICKS = 2 * TICKS_PER_SECOND, MAX_DOUBLINGS = 24 };

int64_t history_period_ticks(const History *history) {
    return (int64_t)FIRST_PERIOD_TICKS << history->doublings;
}

uint64_t history_present_value(const World *world, size_t colony, Series series) {
    const ColonyStatus *status = world_colony(world, colony);
    const int64_t values[SERIES_COUNT] = {
        [SERIES_MINED] = status->mined_g / TONNE,
        [SERIES_METAL] = status->metal_g / TONNE,
        [SERIES_MASS] = status->mass_g / TONNE,
        [SERIES_UNITS] = status->unit_count,
    };
    return values[series];
}

void history_observe(History *history, const World *world) {
    if (world_now(world) % history_period_ticks(history) != 0)
        return;
    const bool full = history->count == HISTORY_SAMPLES;
    if (full) {
        history->count /= 2;
        history->doublings++;
    }
    for (size_t colony = 0; colony < world_colony_count(world); colony++) {
        for (Series series = 0; series < SERIES_COUNT; series++) {
            uint64_t *samples = history->samples[colony][series];
            for (int32_t i = 0; full && i < history->count; i++)
                samples[i] = samples[2 * i];
            samples[history->count] = history_present_value(world, colony, series);
        }
    }
    history->count++;
}

void history_archive(History *history, size_t colony_count, Archive *archive) {
    ARCHIVE_IN(archive, "history.doublings", history->doublings, 0, MAX_DOUBLINGS);
    ARCHIVE_IN(archive, "history.count", history->count, 0, HISTORY_SAMPLES);
    for (size_t colony = 0; colony < colony_count; colony++) {
        for (Series series = 0; series < SERIES_COUNT; series++) {
            for (int32_t i = 0; i < history->count; i++)
                ARCHIVE(archive, "history.sample", history->samples[colony][series][i]);
        }
    }
}
