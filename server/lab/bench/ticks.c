#include "server/lab/bench/ticks.h"

#include "common/base/clock.h"
#include "common/base/compare.h"
#include "server/sim/unit.h"

Census census_take(const Match *match) {
    const World *world = match_world(match);
    Census census = {0};
    for (size_t colony = 0; colony < world_colony_count(world); colony++) {
        const ColonyStatus *status = world_colony(world, colony);
        census.alive += status->unit_count;
        census.shots += status->shots;
        census.lost += status->lost;
        census.mined_g += status->mined_g;
        census.faults += (int64_t)behaviour_totals(match_behaviour(match), colony).faults;
        for (size_t index = 0; index < world_unit_index_limit(world, colony); index++) {
            const Unit *unit = world_unit_at(world, colony, index);
            census.moving += unit && !point_is_zero(unit_velocity(world, unit));
        }
    }
    return census;
}

void tick_times_clear(TickTimes *times) {
    g_clear_pointer(&times->tick_s, g_array_unref);
}

void tick_times_play(TickTimes *times, Match *match, int seconds) {
    if (!times->tick_s)
        times->tick_s = g_array_new(false, false, sizeof(double));
    for (int second = 0; second < seconds && !match_over(match); second++) {
        for (int tick = 0; tick < TICKS_PER_SECOND && !match_over(match); tick++) {
            const double start_s = clock_cpu_seconds();
            match_tick(match);
            const double tick_s = clock_cpu_seconds() - start_s;
            g_array_append_val(times->tick_s, tick_s);
            times->cpu_s += tick_s;
        }
        times->latest = census_take(match);
        times->unit_seconds += (double)times->latest.alive;
        times->moving_unit_seconds += (double)times->latest.moving;
    }
}

json_t *tick_times_figures(TickTimes *times) {
    g_array_sort(times->tick_s, compare_doubles);
    const double *tick_s = &g_array_index(times->tick_s, double, 0);
    const size_t count = times->tick_s->len;
    return json_pack("{sI sf sf sf sf sf sf sI}", "alive", (json_int_t)times->latest.alive,
                     "unit_seconds_per_cpu_second", times->unit_seconds / times->cpu_s, "tick_ms_mean",
                     1000 * times->cpu_s / (double)count, "tick_ms_p99", 1000 * tick_s[(count - 1) * 99 / 100],
                     "tick_ms_worst", 1000 * tick_s[count - 1], "moving",
                     times->moving_unit_seconds / MAX(times->unit_seconds, 1), "peak_rss_mb", clock_peak_rss_mb(),
                     "faults", (json_int_t)times->latest.faults);
}
