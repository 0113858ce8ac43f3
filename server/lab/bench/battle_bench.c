#include "server/lab/bench/benches.h"
#include "server/lab/bench/ticks.h"

enum { MUSTER_SECONDS = 4, SECONDS = 60 };

json_t *battle_bench(int units, GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    g_auto(MatchSetup) setup = {.mission = stock ? mission_load(stock, "great-battle", error) : NULL};
    if (!setup.mission)
        return NULL;
    setup.mission->unit_limit = MIN(setup.mission->unit_limit, units / 2);
    g_autoptr(Match) match = match_new(&setup, error);
    if (!match)
        return NULL;
    while (match_now(match) < (int64_t)MUSTER_SECONDS * TICKS_PER_SECOND)
        match_tick(match);
    g_auto(TickTimes) times = {0};
    tick_times_play(&times, match, SECONDS);
    json_t *figures = tick_times_figures(&times);
    json_object_set_new(figures, "destroyed", json_integer(times.latest.lost));
    json_object_set_new(figures, "seconds", json_integer(match_now(match) / TICKS_PER_SECOND));
    return figures;
}
