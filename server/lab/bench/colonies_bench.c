#include "server/lab/bench/benches.h"
#include "server/lab/bench/long_match.h"
#include "server/lab/bench/ticks.h"

json_t *colonies_bench(int units, GError **error) {
    g_autoptr(Match) match = long_match_start((LongMatchPlan){.colonies = units}, error);
    if (!match)
        return NULL;
    g_auto(TickTimes) times = {0};
    tick_times_play(&times, match, LONG_MATCH_MINUTES * 60);
    return tick_times_figures(&times);
}
