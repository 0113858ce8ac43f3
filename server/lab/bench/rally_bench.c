#include "common/base/clock.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/parade.h"
#include "server/lab/bench/ticks.h"

enum { SPACING_M = 6, SECTOR = 22, SECONDS = 30 };

// A block of tanks on generated ground is sent to a point beyond its corner.
json_t *rally_bench(int units, GError **error) {
    const int32_t side_m = DEFAULT_SECTOR_SIDE_M + (int32_t)integer_sqrt(units) * SPACING_M;
    Terrain *terrain =
        terrain_generate((SectorSpec){.number = SECTOR, .width = side_m, .height = side_m, .start_count = 2}, error);
    g_autoptr(Match) match = terrain ? parade_new(terrain, units, error) : NULL;
    if (!match)
        return NULL;
    g_autoptr(GArray) tanks = g_array_new(false, false, sizeof(ObjectId));
    parade_place(match, "Tank", units, cell_centre((Cell){side_m / 2, side_m / 2}), SPACING_M * METRE, tanks);

    const double start_s = clock_cpu_seconds();
    if (!parade_order(match, tanks, "Move", terrain_start(terrain, 0), error))
        return NULL;
    const double order_s = clock_cpu_seconds() - start_s;
    g_auto(TickTimes) times = {0};
    tick_times_play(&times, match, SECONDS);
    json_t *figures = tick_times_figures(&times);
    json_object_set_new(figures, "order_ms", json_real(1000 * order_s));
    return figures;
}
