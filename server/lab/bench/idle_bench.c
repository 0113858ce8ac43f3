#include "server/lab/bench/benches.h"
#include "server/lab/bench/parade.h"
#include "server/lab/bench/ticks.h"

enum { SPACING_M = 6, SECONDS = 10 };

json_t *idle_bench(int units, GError **error) {
    const int32_t side_m = MIN_SECTOR_SIDE_M + (int32_t)integer_sqrt(units) * SPACING_M;
    g_autoptr(Match) match = parade_new(terrain_new_flat(side_m, side_m), units, error);
    if (!match)
        return NULL;
    g_autoptr(GArray) tanks = g_array_new(false, false, sizeof(ObjectId));
    parade_place(match, "Tank", units, cell_centre((Cell){side_m / 2, side_m / 2}), SPACING_M * METRE, tanks);
    g_auto(TickTimes) times = {0};
    tick_times_play(&times, match, SECONDS);
    return tick_times_figures(&times);
}
