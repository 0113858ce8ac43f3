#include "common/base/compare.h"
#include "server/lab/bot.h"
#include "server/lab/commands.h"

#include <math.h>
#include <stdio.h>

// The bots share one thread, which rests between rounds so as to leave the cores to a server on the same machine. The
// rest is counted in the latencies.
enum { REST_US = 4000, MAX_BOT_ROOMS = 400, MAX_SECONDS = 365 * 24 * 60 * 60 };

static const char *const DEED_NAMES[BOT_DEED_COUNT] = {
    [BOT_CHATS] = "chats",         [BOT_LISTINGS] = "listings", [BOT_RESIGNATIONS] = "resignations",
    [BOT_WALK_OUTS] = "walk_outs", [BOT_HANG_UPS] = "hang_ups", [BOT_VANISHINGS] = "vanishings",
    [BOT_REJOINS] = "rejoins",     [BOT_VIEWINGS] = "viewings", [BOT_RESULTS] = "results",
};

static json_t *percentile(const GArray *sorted, guint percent) {
    if (sorted->len == 0)
        return json_null();
    return json_real(round(g_array_index(sorted, double, (size_t)sorted->len *percent / 100) * 10) / 10);
}

// Ends early if every bot has been cut off.
static void play(Bot *bots, int count, uint64_t seconds, BotFigures *figures) {
    const int64_t start_us = g_get_monotonic_time();
    uint64_t shown_s = UINT64_MAX;
    for (bool alive = true; alive; g_usleep(REST_US)) {
        const uint64_t elapsed_s = (uint64_t)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;
        if (elapsed_s >= seconds)
            break;
        if (elapsed_s != shown_s)
            cli_progress("%d of %d s, %d matches started", (int)elapsed_s, (int)seconds, figures->matches_started);
        shown_s = elapsed_s;
        alive = false;
        for (int i = 0; i < count; i++) {
            bot_play(&bots[i], figures);
            alive = alive || !bots[i].session || session_status(bots[i].session) != SESSION_CLOSED;
        }
    }
    cli_progress("%s", "");
}

static void print_json(json_t *report, const Bot *bots, const BotFigures *figures) {
    for (BotDeed deed = 0; bots->is_restless && deed < BOT_DEED_COUNT; deed++)
        json_object_set_new(report, DEED_NAMES[deed], json_integer(figures->deeds[deed]));
    cli_print_json(report);
}

static ExitStatus report(const Bot *bots, int count, BotFigures *figures, bool as_json) {
    int connected = 0;
    int dropped = 0;
    for (int i = 0; i < count; i++) {
        connected += bots[i].was_online;
        dropped += bots[i].was_dropped;
    }
    if (connected == 0) {
        g_autoptr(GError) error = NULL;
        const SessionProblem failure = session_failure(bots[0].session);
        error_set(&error, "no bot connected. %s %s",
                  *failure.reason ? failure.reason : "The server did not answer in time.", failure.detail);
        return cli_fail(error);
    }
    g_array_sort(figures->latencies_ms, compare_doubles);
    json_auto_t *median = percentile(figures->latencies_ms, 50);
    json_auto_t *worst = percentile(figures->latencies_ms, 99);
    if (as_json)
        print_json(json_pack("{si si si si si sO sO}", "connected", connected, "matches_started",
                             figures->matches_started, "dropped", dropped, "orders", (int)figures->latencies_ms->len,
                             "refusals", figures->refusals, "order_latency_ms_median", median, "order_latency_ms_p99",
                             worst),
                   bots, figures);
    else
        printf("%d of %d bots connected, and %d dropped out\n%d matches started\n"
               "%u orders, %d refusals\norder latency: median %.1f ms, 99th percentile %.1f ms\n",
               connected, count, dropped, figures->matches_started, figures->latencies_ms->len, figures->refusals,
               json_real_value(median), json_real_value(worst));
    for (BotDeed deed = 0; !as_json && bots->is_restless && deed < BOT_DEED_COUNT; deed++)
        printf("%s: %d\n", DEED_NAMES[deed], figures->deeds[deed]);
    return EXIT_DONE;
}

static ExitStatus run(const Invite *server, int rooms, bool restless, uint64_t seconds, bool as_json) {
    const int per_room = restless ? BOT_SPECTATOR + 1 : BOT_GUEST + 1;
    const int count = rooms * per_room;
    g_autofree Bot *bots = g_new0(Bot, count);
    g_autoptr(GArray) latencies_ms = g_array_new(FALSE, FALSE, sizeof(double));
    BotFigures figures = {.latencies_ms = latencies_ms};
    g_autoptr(GError) error = NULL;
    for (int i = 0; i < count && !error; i++) {
        const int role = i % per_room;
        bots[i] = (Bot){.server = *server,
                        .number = i + 1,
                        .role = (BotRole)role,
                        .partner = &bots[role == BOT_FOUNDER ? i + 1 : i - role],
                        .is_restless = restless};
        bot_open(&bots[i], &error);
    }
    if (!error)
        play(bots, count, seconds, &figures);
    const ExitStatus status = error ? cli_fail(error) : report(bots, count, &figures, as_json);
    for (int i = 0; i < count; i++)
        bot_close(&bots[i]);
    return status;
}

ExitStatus bots_command(int argc, char **argv) {
    g_autofree char *address = NULL;
    g_autofree char *rooms_text = NULL;
    g_autofree char *seconds_text = NULL;
    gboolean restless = FALSE;
    gboolean as_json = FALSE;
    const GOptionEntry options[] = {
        {"connect", 0, 0, G_OPTION_ARG_STRING, &address, "The server, or its invite", "HOST:PORT"},
        {"rooms", 0, 0, G_OPTION_ARG_STRING, &rooms_text, "How many rooms of two to fill (1)", "R"},
        {"seconds", 0, 0, G_OPTION_ARG_STRING, &seconds_text, "How long to play (60)", "S"},
        {"restless", 0, 0, G_OPTION_ARG_NONE, &restless,
         "Play short matches, chat, resign, drop out and come back, with a spectator in each room", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print one JSON object", NULL},
        G_OPTION_ENTRY_NULL,
    };
    const CommandLine command_line = {
        .name = "mirror44-lab bots",
        .operands = "",
        .summary = "Loads a server of your own with real clients that have no window, and times their orders.",
        .options = options,
    };
    cli_parse(&command_line, &argc, &argv);
    if (!address)
        return cli_usage_error("say which server to play on: --connect HOST:PORT");
    Invite server;
    uint64_t rooms = 0;
    uint64_t seconds = 0;
    g_autoptr(GError) error = NULL;
    if (!invite_parse(&server, address, &error) ||
        !cli_number("--rooms", rooms_text ? rooms_text : "1", 1, MAX_BOT_ROOMS, &rooms, &error) ||
        !cli_number("--seconds", seconds_text ? seconds_text : "60", 1, MAX_SECONDS, &seconds, &error))
        return cli_usage_error("%s", error->message);
    return run(&server, (int)rooms, restless, seconds, as_json);
}
