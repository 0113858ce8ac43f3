#include "common/base/clock.h"
#include "common/base/random.h"
#include "protocol/replay/playback.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/long_match.h"

enum { SEEKS = 200 };

json_t *seek_bench(int units, GError **error) {
    g_auto(LongMatch) played = {0};
    if (!long_match_play(&played, units, error))
        return NULL;
    const double opening_s = clock_cpu_seconds();
    g_autoptr(Playback) playback = playback_new(played.replay, error);
    if (!playback)
        return NULL;
    const double open_s = clock_cpu_seconds() - opening_s;
    View *view = playback_view(playback);
    const int32_t ticks = playback_last_tick(playback);
    Random random = {1};
    double total_s = 0;
    double worst_s = 0;
    size_t most_objects = 0;
    for (int seek = 0; seek < SEEKS; seek++) {
        const double start_s = clock_cpu_seconds();
        playback_go_to(playback, (int32_t)random_below(&random, (uint32_t)ticks + 1));
        view_advance(view, 0, 0);
        const double taken_s = clock_cpu_seconds() - start_s;
        total_s += taken_s;
        worst_s = fmax(worst_s, taken_s);
        size_t objects = 0;
        view_objects(view, &objects);
        most_objects = MAX(most_objects, objects);
    }
    return json_pack("{si sI sI sf sf sf}", "ticks", ticks, "most_objects", (json_int_t)most_objects, "replay_bytes",
                     (json_int_t)g_bytes_get_size(played.replay), "open_ms", 1000 * open_s, "seek_ms_mean",
                     1000 * total_s / SEEKS, "seek_ms_worst", 1000 * worst_s);
}
