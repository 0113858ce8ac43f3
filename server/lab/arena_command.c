#include "common/base/clock.h"
#include "common/base/file.h"
#include "common/colony/garage.h"
#include "common/script/chips/grid_source.h"
#include "server/lab/commands.h"
#include "server/lab/match_options.h"
#include "server/lab/play.h"
#include "server/lab/rounds.h"
#include "server/match/recorder.h"

#include <inttypes.h>

enum { MAX_ROUNDS = 100 * 1000 * 1000, PROGRESS_ROUNDS = 100, LONGEST_FIGHT_S = 3600 };

// As typed.
typedef struct {
    char *seed;
    char *rounds;
    char *teams;
    char *time_limit;
    char *replay;
    gboolean random_start;
    gboolean code;
    gboolean as_json;
} ArenaOptions;

static void arena_options_clear(ArenaOptions *options) {
    g_free(options->seed);
    g_free(options->rounds);
    g_free(options->teams);
    g_free(options->time_limit);
    g_free(options->replay);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ArenaOptions, arena_options_clear)

static ExitStatus print_code(const char *name) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Stock) stock = stock_load(&error);
    Machine machine;
    if (!stock || !garage_read(&machine, stock->parts, name, &error))
        return cli_fail(error);
    g_autofree char *module = machine_module_name(&machine);
    g_auto(GridSource) source = grid_source_write(&machine.grid, module);
    fputs(source.text, stdout);
    return EXIT_DONE;
}

// It alone shows what the machines' programs print, and is recorded.
static bool play_first_round(const MatchSetup *setup, uint64_t seed, const char *replay_path, RoundsTally *tally,
                             GError **error) {
    g_autoptr(Match) match = rounds_begin(setup, seed, 0, error);
    if (!match)
        return false;
    g_autoptr(Recorder) recorder = replay_path ? recorder_new(match, 0) : NULL;
    while (!match_over(match)) {
        rounds_tick(match, tally);
        if (recorder)
            recorder_observe(recorder);
        play_show_notices(match, true);
    }
    tally->first_hash = match_hash(match);
    g_autoptr(GBytes) replay = recorder ? recorder_finish(recorder) : NULL;
    return !replay || file_write(replay_path, g_bytes_get_data(replay, NULL), g_bytes_get_size(replay), error);
}

static bool play(const MatchSetup *setup, uint64_t seed, uint64_t rounds, const char *replay_path, RoundsTally *tally,
                 GError **error) {
    bool played = play_first_round(setup, seed, replay_path, tally, error);
    while (played && (uint64_t)tally->rounds < rounds) {
        cli_progress("%" PRId64 " of %" PRIu64 " rounds", tally->rounds, rounds);
        played = rounds_play(setup, seed, MIN(rounds - (uint64_t)tally->rounds, PROGRESS_ROUNDS), tally, error);
    }
    cli_progress("%s", "");
    return played;
}

static json_t *describe(const MatchSetup *setup, const RoundsTally *tally) {
    json_t *names = json_array();
    json_t *wins = json_array();
    json_t *faults = json_array();
    for (size_t slot = 0; slot < setup->slot_count; slot++) {
        json_array_append_new(names, json_string(setup->slots[slot].name));
        json_array_append_new(wins, json_integer(tally->wins[slot]));
        json_array_append_new(faults, json_integer(tally->faults[slot]));
    }
    g_autofree char *hash = g_strdup_printf("%016" PRIx64, tally->first_hash);
    return json_pack("{ss sI so so sI so sI sf}", "hash", hash, "rounds", (json_int_t)tally->rounds, "machines", names,
                     "wins", wins, "draws", (json_int_t)tally->draws, "faults", faults, "machine_ticks",
                     (json_int_t)tally->machine_ticks, "cpu_seconds", clock_cpu_seconds());
}

static void print_table(const MatchSetup *setup, const RoundsTally *tally) {
    printf("team       won  share  faults  machine\n");
    for (size_t slot = 0; slot < setup->slot_count; slot++)
        printf("%4u %9" PRId64 " %5.0f%% %7" PRId64 "  %s\n", setup->slots[slot].team + 1, tally->wins[slot],
               100.0 * (double)tally->wins[slot] / (double)tally->rounds, tally->faults[slot], setup->slots[slot].name);
    printf("\nRounds: %" PRId64 ", of which drawn: %" PRId64 "; %.2f CPU seconds.\n", tally->rounds, tally->draws,
           clock_cpu_seconds());
}

static ExitStatus fight(const ArenaOptions *options, const char *const *names, size_t count) {
    g_autoptr(GError) error = NULL;
    uint64_t seed = 0;
    uint64_t rounds = 0;
    uint64_t time_limit_s = 0;
    if (!cli_number("--seed", options->seed ? options->seed : "1", 0, UINT64_MAX, &seed, &error) ||
        !cli_number("--rounds", options->rounds ? options->rounds : "100", 1, MAX_ROUNDS, &rounds, &error) ||
        (options->time_limit &&
         !cli_number("--time-limit", options->time_limit, 1, LONGEST_FIGHT_S, &time_limit_s, &error)))
        return cli_usage_error("%s", error->message);
    g_auto(MatchSetup) setup = {.time_limit_s = (uint32_t)time_limit_s};
    if (!rounds_seat(&setup, names, count, &error))
        return cli_fail(error);
    if (options->teams && !match_options_read_teams(options->teams, &setup, &error))
        return cli_usage_error("%s", error->message);
    RoundsTally tally = {0};
    if (!fight_prepare(&setup, options->random_start ? FIGHT_START_RANDOM : FIGHT_START_FACING, &error) ||
        !play(&setup, seed, rounds, options->replay, &tally, &error))
        return cli_fail(error);
    if (options->as_json)
        cli_print_json(describe(&setup, &tally));
    else
        print_table(&setup, &tally);
    return EXIT_DONE;
}

ExitStatus arena_command(int argc, char **argv) {
    g_auto(ArenaOptions) options = {0};
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_STRING, &options.seed, "Decides the starts and all chance (1)", "N"},
        {"rounds", 0, 0, G_OPTION_ARG_STRING, &options.rounds, "How many (100)", "R"},
        {"teams", 0, 0, G_OPTION_ARG_STRING, &options.teams, "One for each machine (each its own)", "1,1,2,2"},
        {"random-start", 0, 0, G_OPTION_ARG_NONE, &options.random_start, "Start at random, not face to face", NULL},
        {"time-limit", 0, 0, G_OPTION_ARG_STRING, &options.time_limit, "Of a round (120)", "SECONDS"},
        {"replay", 0, 0, G_OPTION_ARG_FILENAME, &options.replay, "Record the first round", "FILE"},
        {"code", 0, 0, G_OPTION_ARG_NONE, &options.code, "Print one machine's grid as Mirror source", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &options.as_json, "Print one JSON object", NULL},
        G_OPTION_ENTRY_NULL};
    g_auto(GStrv) stock_names = garage_stock_names();
    g_autofree char *listing = g_strjoinv(", ", stock_names);
    g_autofree char *summary = g_strdup_printf("Has machines fight, with no window. A MACHINE is a .mech file, a "
                                               "machine's folder, a lesson such as lesson-1,\n"
                                               "or a stock name: %s.",
                                               listing);
    cli_parse(&(CommandLine){.name = "mirror44-lab arena",
                             .operands = "MACHINE MACHINE...",
                             .options = entries,
                             .min_operands = 1,
                             .max_operands = INT_MAX,
                             .summary = summary},
              &argc, &argv);
    const size_t count = (size_t)argc - 1;
    if (options.code)
        return count == 1 ? print_code(argv[1]) : cli_usage_error("--code takes one machine");
    if (count < 2 || count > MAX_FIGHT_MACHINES)
        return cli_usage_error("a fight has 2 to %d machines", MAX_FIGHT_MACHINES);
    return fight(&options, (const char *const *)argv + 1, count);
}
