#include "common/base/cli.h"
#include "common/base/clock.h"
#include "common/base/random.h"
#include "protocol/codec/envelope.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/long_match.h"
#include "server/match/debug/debugger.h"
#include "server/match/viewer.h"

enum { MINUTE_TICKS = 60 * TICKS_PER_SECOND, MATCH_TICKS = 20 * MINUTE_TICKS, SEEKS = 100 };

typedef struct {
    Match *match;
    Viewer *viewer;
    Debugger *debugger;
    int64_t ticks[SEEKS]; // to go back to
    uint64_t hashes[SEEKS];
} Rewinding;

static void rejoin(void *context) {
    const Rewinding *rewinding = context;
    viewer_rejoin(rewinding->viewer, rewinding->match);
}

static void drop_news(void *context G_GNUC_UNUSED, const M44__MatchNews *news G_GNUC_UNUSED) {
}

static void drop_packet(void *context G_GNUC_UNUSED, const uint8_t *bytes G_GNUC_UNUSED, size_t size G_GNUC_UNUSED) {
}

// Gives the most units that it has had.
static int play(Rewinding *rewinding) {
    int most_units = 0;
    for (Match *match = rewinding->match; match_now(match) < MATCH_TICKS && !match_over(match);) {
        debugger_tick(rewinding->debugger);
        for (size_t i = 0; i < SEEKS; i++)
            if (rewinding->ticks[i] == match_now(match))
                rewinding->hashes[i] = match_hash(match);
        int units = 0;
        for (size_t colony = 0; colony < match_setup(match)->slot_count; colony++)
            units += world_colony(match_world(match), colony)->unit_count;
        most_units = MAX(most_units, units);
        if (match_now(match) % MINUTE_TICKS == 0)
            cli_progress("playing: minute %d", (int)(match_now(match) / MINUTE_TICKS));
    }
    cli_progress("%s", "");
    return most_units;
}

// Up to the report and the picture that the client gets.
static double time_seek(const Rewinding *rewinding, int64_t tick) {
    const M44__DebugRequest seek = {MESSAGE_OF(debug_request), .kind = M44__DEBUG_REQUEST__KIND__SEEK,
                                    .tick = (uint32_t)tick};
    const double start_s = clock_cpu_seconds();
    debugger_obey(rewinding->debugger, &seek, NULL);
    debugger_report(rewinding->debugger);
    viewer_send(rewinding->viewer, &(ViewerSink){drop_news, drop_packet, NULL});
    return clock_cpu_seconds() - start_s;
}

json_t *rewind_bench(int units, GError **error) {
    g_autoptr(Match) match = long_match_start((LongMatchPlan){.colonies = units}, error);
    if (!match)
        return NULL;
    g_autoptr(Viewer) viewer = viewer_new(match, 0, 1);
    Rewinding rewinding = {.match = match, .viewer = viewer};
    g_autoptr(Debugger) debugger G_GNUC_UNUSED = rewinding.debugger =
        debugger_new(match, 0, (DebuggerHost){.jumped = rejoin, .context = &rewinding});
    Random random = {1};
    for (size_t i = 0; i < SEEKS; i++)
        rewinding.ticks[i] = 1 + (int64_t)random_below(&random, MATCH_TICKS);
    const int most_units = play(&rewinding);
    const int64_t last_tick = match_now(match);

    double total_s = 0;
    double worst_s = 0;
    int seeks = 0;
    for (size_t i = 0; i < SEEKS; i++) {
        if (rewinding.ticks[i] > last_tick)
            continue;
        const double taken_s = time_seek(&rewinding, rewinding.ticks[i]);
        if (match_hash(match) != rewinding.hashes[i]) {
            error_set(error, "at tick %d, the match is not as it was", (int)rewinding.ticks[i]);
            return NULL;
        }
        total_s += taken_s;
        worst_s = fmax(worst_s, taken_s);
        seeks++;
    }
    return json_pack("{sI si si sf sf sf}", "ticks", (json_int_t)last_tick, "most_units", most_units, "seeks", seeks,
                     "rewind_ms_mean", 1000 * total_s / MAX(seeks, 1), "rewind_ms_worst", 1000 * worst_s, "peak_rss_mb",
                     clock_peak_rss_mb());
}
