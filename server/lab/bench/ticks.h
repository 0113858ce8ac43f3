// What several benchmarks measure of a running match.
#pragma once

#include "server/match/match.h"

#include <jansson.h>

typedef struct {
    int64_t alive, moving, shots, lost, faults;
    int64_t mined_g;
} Census;

Census census_take(const Match *match);

// The CPU time of each tick, and a census after each second. Starts as {0}.
typedef struct {
    GArray *tick_s;
    double cpu_s;
    double unit_seconds;
    double moving_unit_seconds;
    Census latest;
} TickTimes;

void tick_times_clear(TickTimes *times);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TickTimes, tick_times_clear)

// Plays that long, or to the end of the match.
void tick_times_play(TickTimes *times, Match *match, int seconds);

// The figures that every such benchmark has. At least a second must have been played.
json_t *tick_times_figures(TickTimes *times);
