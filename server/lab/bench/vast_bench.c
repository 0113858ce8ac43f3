#include "common/base/clock.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/long_match.h"
#include "server/lab/bench/parade.h"
#include "server/sim/unit.h"

enum { PATIENCE_TICKS = 10 * TICKS_PER_SECOND };

// A match starts on the largest sector, and the first base is sent to the other's start.
json_t *vast_bench(int side_m, GError **error) {
    const double start_s = clock_cpu_seconds();
    g_autoptr(Match) match = long_match_start((LongMatchPlan){.colonies = 2, .side_m = side_m}, error);
    if (!match)
        return NULL;
    match_tick(match);
    const double started_s = clock_cpu_seconds();

    const World *world = match_world(match);
    const Unit *base = world_unit_at(world, 0, 0);
    g_autoptr(GArray) ids =
        g_array_append_vals(g_array_new(false, false, sizeof(ObjectId)), &(ObjectId){unit_id(base)}, 1);
    if (!parade_order(match, ids, "Move", terrain_start(match_terrain(match), 1), error))
        return NULL;
    int ticks = 0;
    for (; ticks < PATIENCE_TICKS && point_is_zero(unit_velocity(world, base)); ticks++)
        match_tick(match);
    return json_pack("{si sf si sf sf}", "side_m", side_m, "start_ms", 1000 * (started_s - start_s), "first_move_ticks",
                     ticks, "first_move_ms", 1000 * (clock_cpu_seconds() - started_s), "peak_rss_mb",
                     clock_peak_rss_mb());
}
