// Whole matches between two stock colonies: how fast they run, and what it takes to show them to one player.
#include "common/base/clock.h"
#include "common/rules/amounts.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/long_match.h"
#include "server/lab/bench/watcher.h"

json_t *duel_bench(int matches, GError **error) {
    double ticks = 0;
    double bytes = 0;
    double ticking_s = 0;
    double slowest = INFINITY;
    double dearest = 0;
    for (int i = 0; i < matches; i++) {
        g_autoptr(Match) match =
            long_match_start((LongMatchPlan){.colonies = 2, .side_m = DEFAULT_SECTOR_SIDE_M, .variation = i}, error);
        if (!match)
            return NULL;
        g_auto(Watcher) watcher = watcher_of(match);
        double match_s = 0;
        while (!match_over(match) && in_seconds(match_now(match)) < LONG_MATCH_MINUTES * 60) {
            const double start_s = clock_cpu_seconds();
            match_tick(match);
            match_s += clock_cpu_seconds() - start_s;
            if (!watcher_follow(&watcher, error))
                return NULL;
        }
        ticks += (double)match_now(match);
        bytes += (double)watcher.bytes;
        ticking_s += match_s;
        slowest = fmin(slowest, in_seconds(match_now(match)) / match_s);
        dearest = fmax(dearest, (double)watcher.bytes / in_seconds(match_now(match)));
    }
    const double seconds = ticks / TICKS_PER_SECOND;
    return json_pack("{si sf sf sf sf}", "matches", matches, "times_real_time", seconds / ticking_s,
                     "times_real_time_worst", slowest, "bytes_per_second", bytes / seconds, "bytes_per_second_worst",
                     dearest);
}
