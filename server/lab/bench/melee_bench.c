#include "server/lab/bench/benches.h"
#include "server/lab/bench/melee.h"
#include "server/lab/bench/ticks.h"

json_t *melee_bench(int units, GError **error) {
    g_autoptr(Match) match = melee_new(units, error);
    if (!match)
        return NULL;
    const Census before = census_take(match);
    g_auto(TickTimes) times = {0};
    tick_times_play(&times, match, MELEE_MEASURED_SECONDS);
    json_t *figures = json_pack("{si}", "units", units);
    json_object_update_new(figures, tick_times_figures(&times));
    json_object_set_new(figures, "shots_per_unit_second",
                        json_real((double)(times.latest.shots - before.shots) / times.unit_seconds));
    return figures;
}
