#include "common/base/clock.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/melee.h"
#include "server/match/recorder.h"

// A server's checkpoint also ends a scene of the replay, with a hash, and begins the next with a whole picture.
static double scene_change_s(Match *match) {
    g_autoptr(Recorder) recorder = recorder_new(match, 1);
    match_tick(match);
    recorder_observe(recorder);
    const double start_s = clock_cpu_seconds();
    g_bytes_unref(recorder_flush(recorder));
    return clock_cpu_seconds() - start_s;
}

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
    const double loaded_s = clock_cpu_seconds();
    if (!loaded)
        return NULL;
    return json_pack("{si sf sf sf sf sI}", "units", units, "tick_held_ms", 1000 * (held_s - start_s), "pack_ms",
                     1000 * (packed_s - held_s), "load_ms", 1000 * (loaded_s - packed_s), "replay_scene_ms",
                     1000 * scene_change_s(match), "bytes", (json_int_t)g_bytes_get_size(save));
}
