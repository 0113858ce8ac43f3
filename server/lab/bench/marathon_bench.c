// Whether anything grows with a match's age: the same figures for the second quarter of it, and for the last.
#include "common/base/cli.h"
#include "common/base/clock.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/long_match.h"
#include "server/lab/bench/ticks.h"
#include "server/match/recorder.h"

enum { COLONIES = 2 };

static void play_quarter(Match *match, Recorder *recorder, int minutes, const char *name, json_t *figures) {
    const double start_s = clock_cpu_seconds();
    const int64_t first_tick = match_now(match);
    while (!match_over(match) && match_now(match) < first_tick + (int64_t)minutes * 15 * TICKS_PER_SECOND) {
        match_tick(match);
        recorder_observe(recorder);
    }
    if (!name)
        return;
    const double tick_s = (clock_cpu_seconds() - start_s) / (double)MAX(match_now(match) - first_tick, 1);
    g_autoptr(GBytes) save = match_save(match);
    figure_set(figures, name, "units", (double)census_take(match).alive);
    figure_set(figures, name, "tick_ms_mean", 1000 * tick_s);
    figure_set(figures, name, "save_kb", (double)g_bytes_get_size(save) / 1000);
    figure_set(figures, name, "peak_rss_mb", clock_peak_rss_mb());
}

json_t *marathon_bench(int minutes, GError **error) {
    static const char *const QUARTERS[] = {NULL, "half", NULL, "end"};
    g_autoptr(Match) match = long_match_start((LongMatchPlan){.colonies = COLONIES, .is_peaceful = true}, error);
    if (!match)
        return NULL;
    g_autoptr(Recorder) recorder = recorder_new(match, 0);
    json_t *figures = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(QUARTERS); i++) {
        cli_progress("playing: quarter %zu", i + 1);
        play_quarter(match, recorder, minutes, QUARTERS[i], figures);
    }
    cli_progress("%s", "");
    g_autoptr(GBytes) replay = recorder_finish(recorder);
    json_object_set_new(figures, "minutes", json_integer(match_now(match) / TICKS_PER_SECOND / 60));
    json_object_set_new(figures, "replay_mb", json_real((double)g_bytes_get_size(replay) / 1e6));
    return figures;
}
