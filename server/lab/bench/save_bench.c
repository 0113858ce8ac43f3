#include "common/base/clock.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/melee.h"

json_t *save_bench(int units, GError **error) {
    g_autoptr(Match) match = melee_new(units, error);
    if (!match)
        return NULL;
    const double start_s = clock_cpu_seconds();
    g_autoptr(Archive) snapshot = match_snapshot(match);
    const double held_s = clock_cpu_seconds();
    g_autoptr(GBytes) save = match_pack_snapshot(snapshot);
    const double packed_s = clock_cpu_seconds();
    g_autoptr(Match) loaded = match_load(save, error);
    if (!loaded)
        return NULL;
    return json_pack("{si sf sf sf sI}", "units", units, "tick_held_ms", 1000 * (held_s - start_s), "pack_ms",
                     1000 * (packed_s - held_s), "load_ms", 1000 * (clock_cpu_seconds() - packed_s), "bytes",
                     (json_int_t)g_bytes_get_size(save));
}
