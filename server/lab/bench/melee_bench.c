#include "common/base/clock.h"
#include "common/base/compare.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/melee.h"
#include "server/sim/unit.h"

typedef struct {
    int64_t alive, moving, shots, faults;
} Census;

static Census take_census(const Match *match) {
    const World *world = match_world(match);
    Census census = {0};
    for (size_t colony = 0; colony < world_colony_count(world); colony++) {
        census.alive += world_colony(world, colony)->unit_count;
        census.shots += world_colony(world, colony)->shots;
        census.faults += (int64_t)behaviour_totals(match_behaviour(match), colony).faults;
        for (size_t index = 0; index < world_unit_index_limit(world, colony); index++) {
            const Unit *unit = world_unit_at(world, colony, index);
            census.moving += unit && !point_is_zero(unit_velocity(world, unit));
        }
    }
    return census;
}

json_t *melee_bench(int units, GError **error) {
    g_autoptr(Match) match = melee_new(units, error);
    if (!match)
        return NULL;
    const Census before = take_census(match);
    Census latest = before;
    double tick_s[MELEE_MEASURED_TICKS];
    double cpu_s = 0;
    double unit_seconds = 0;
    double moving_unit_seconds = 0;
    for (int tick = 0; tick < MELEE_MEASURED_TICKS; tick++) {
        const double start_s = clock_cpu_seconds();
        match_tick(match);
        tick_s[tick] = clock_cpu_seconds() - start_s;
        cpu_s += tick_s[tick];
        if ((tick + 1) % TICKS_PER_SECOND == 0) {
            latest = take_census(match);
            unit_seconds += (double)latest.alive;
            moving_unit_seconds += (double)latest.moving;
        }
    }
    qsort(tick_s, MELEE_MEASURED_TICKS, sizeof *tick_s, compare_doubles);
    return json_pack("{si sI sf sf sf sf sf sf sI}", "units", units, "alive", (json_int_t)latest.alive,
                     "unit_seconds_per_cpu_second", unit_seconds / cpu_s, "tick_ms_mean",
                     1000 * cpu_s / MELEE_MEASURED_TICKS, "tick_ms_p99",
                     1000 * tick_s[MELEE_MEASURED_TICKS * 99 / 100 - 1], "moving", moving_unit_seconds / unit_seconds,
                     "shots_per_unit_second", (double)(latest.shots - before.shots) / unit_seconds, "peak_rss_mb",
                     clock_peak_rss_mb(), "faults", (json_int_t)latest.faults);
}
