#include "server/lab/bench/benches.h"
#include "server/lab/bench/parade.h"
#include "server/lab/bench/ticks.h"

enum { CREW = 10, PLOT_M = 96, DEPOSIT_RADIUS_M = 12, CELL_ORE_T = 100, SECONDS = 90 };

static Cell plot_corner(int32_t plot, int32_t across) {
    return (Cell){plot % across * PLOT_M, plot / across * PLOT_M};
}

// Each crew of stock miners has a deposit, and an outpost near it.
json_t *miners_bench(int units, GError **error) {
    const int32_t plots = (units + CREW - 1) / CREW;
    const int32_t across = (int32_t)integer_sqrt(plots - 1) + 1;
    const int32_t side_m = across * PLOT_M;
    Terrain *terrain = terrain_new_flat(side_m, side_m);
    for (int32_t plot = 0; plot < plots; plot++) {
        const Cell corner = plot_corner(plot, across);
        terrain_add_deposit(terrain, (Cell){corner.x + PLOT_M / 4, corner.y + PLOT_M / 2}, DEPOSIT_RADIUS_M,
                            CELL_ORE_T * TONNE);
    }
    g_autoptr(Match) match = parade_new(terrain, MIN(plots * (CREW + 1), MAX_MATCH_UNITS), error);
    if (!match)
        return NULL;
    g_autoptr(GArray) ids = g_array_new(false, false, sizeof(ObjectId));
    for (int32_t plot = 0; plot < plots; plot++) {
        const Point deposit = terrain_deposit(terrain, (size_t)plot)->centre;
        world_survey(match_world(match), 0, deposit);
        parade_place(match, "Outpost", 1, point_add(deposit, (Point){PLOT_M / 3 * METRE, 0}), 0, ids);
        parade_place(match, "Miner", CREW, deposit, 5 * METRE, g_array_set_size(ids, 0));
        if (ids->len > 0 && !parade_order(match, ids, "Mine", deposit, error))
            return NULL;
    }
    g_auto(TickTimes) times = {0};
    tick_times_play(&times, match, SECONDS);
    json_t *figures = tick_times_figures(&times);
    json_object_set_new(figures, "mined_t", json_integer(times.latest.mined_g / TONNE));
    return figures;
}
