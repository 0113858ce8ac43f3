// The times for which the match is held are in real time, since a second thread shares the work.
#include "common/base/clock.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/melee.h"
#include "server/match/recorder.h"

static double ms_since(int64_t start_us) {
    return (double)(g_get_monotonic_time() - start_us) / 1000;
}

// A server's checkpoint also ends a whole scene of the replay, and the next begins with a whole picture.
static void measure_checkpoint(Match *match, json_t *figures) {
    g_autoptr(Recorder) recorder = recorder_new(match, 1);
    for (int i = 1; i < RECORDER_SCENE_TICKS; i++) {
        match_tick(match);
        recorder_observe(recorder);
    }
    g_autoptr(Archive) snapshot = NULL;
    const double start_s = clock_thread_cpu_seconds();
    int64_t start_us = g_get_monotonic_time();
    g_autoptr(GBytes) scene = recorder_flush_with_snapshot(recorder, &snapshot);
    json_object_set_new(figures, "checkpoint_held_ms", json_real(ms_since(start_us)));
    json_object_set_new(figures, "checkpoint_own_cpu_ms", json_real(1000 * (clock_thread_cpu_seconds() - start_s)));
    json_object_set_new(figures, "scene_bytes", json_integer((json_int_t)g_bytes_get_size(scene)));
    match_tick(match);
    start_us = g_get_monotonic_time();
    recorder_observe(recorder);
    json_object_set_new(figures, "next_tick_held_ms", json_real(ms_since(start_us)));
}

json_t *save_bench(int units, GError **error) {
    g_autoptr(Match) match = melee_new(units, error);
    if (!match)
        return NULL;
    const int64_t start_us = g_get_monotonic_time();
    g_autoptr(Archive) snapshot = match_snapshot(match, NULL);
    const double held_ms = ms_since(start_us);
    const double held_s = clock_cpu_seconds();
    g_autoptr(GBytes) save = match_pack_snapshot(snapshot);
    const double packed_s = clock_cpu_seconds();
    g_autoptr(Match) loaded = match_load(save, error);
    const double loaded_s = clock_cpu_seconds();
    if (!loaded)
        return NULL;
    json_t *figures =
        json_pack("{si sf sf sf sI}", "units", units, "tick_held_ms", held_ms, "pack_ms", 1000 * (packed_s - held_s),
                  "load_ms", 1000 * (loaded_s - packed_s), "bytes", (json_int_t)g_bytes_get_size(save));
    measure_checkpoint(match, figures);
    return figures;
}
