#include "common/base/file.h"
#include "server/lab/commands.h"
#include "server/lab/tournament/tournament.h"

enum { MAX_JOBS = 1024 };

typedef struct {
    uint64_t first_sector, last_sector;
    uint64_t shard, shard_count;
    uint64_t jobs;
} Plan;

static bool read_sectors(const char *text, Plan *plan, GError **error) {
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    return cli_number("the first of --sectors", *text ? ends[0] : "", 0, INT64_MAX, &plan->first_sector, error) &&
           cli_number("the last of --sectors", ends[1] ? ends[1] : ends[0], plan->first_sector, INT64_MAX,
                      &plan->last_sector, error);
}

// N stands for 0, so that both 0 to N-1 and 1 to N name every shard.
static bool read_shard(const char *text, Plan *plan, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    if (g_strv_length(parts) != 2)
        return error_set(error, "--shard takes I/N, such as 2/8, not '%s'", text);
    if (!cli_number("the N of --shard", parts[1], 1, MAX_GAMES, &plan->shard_count, error) ||
        !cli_number("the I of --shard", parts[0], 0, plan->shard_count, &plan->shard, error))
        return false;
    plan->shard %= plan->shard_count;
    return true;
}

ExitStatus tournament_command(int argc, char **argv) {
    g_autofree char *sectors = NULL;
    g_autofree char *jobs = NULL;
    g_autofree char *shard = NULL;
    g_autofree char *results = NULL;
    gboolean as_json = FALSE;
    g_auto(MatchOptions) match_options = {0};
    const GOptionEntry options[] = {
        {"sectors", 0, 0, G_OPTION_ARG_STRING, &sectors, "The sectors to play on (1-10)", "A-B"},
        MATCH_OPTION_ENTRIES(&match_options),
        {"jobs", 0, 0, G_OPTION_ARG_STRING, &jobs, "Games at once (one for each core)", "J"},
        {"shard", 0, 0, G_OPTION_ARG_STRING, &shard, "Play one of N shares; I counts from 0 or from 1", "I/N"},
        {"results", 0, 0, G_OPTION_ARG_FILENAME, &results, "Keep each game's result here, and reuse those that are",
         "DIR"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print one JSON object", NULL},
        G_OPTION_ENTRY_NULL};
    cli_parse(
        &(CommandLine){
            .name = "mirror44-lab tournament",
            .operands = "ENTRANT ENTRANT...",
            .options = options,
            .min_operands = 2,
            .max_operands = INT_MAX,
            .summary =
                "Plays every pair on every sector, from both slots, and rates them. After an interruption, the same\n"
                "command carries on. To merge shards, run it without --shard on their results.\n"
                "The entrants are all colonies, or all machines. Machines start face to face on odd sectors and at "
                "random\n"
                "on even ones, and of the options only time_limit applies to them.\n\n" MATCH_OPTIONS_HELP},
        &argc, &argv);

    g_autoptr(GError) error = NULL;
    g_auto(Tournament) tournament = {.options = &match_options};
    Plan plan = {.jobs = g_get_num_processors()};
    if (!read_sectors(sectors ? sectors : "1-10", &plan, &error) || !read_shard(shard ? shard : "0/1", &plan, &error) ||
        (jobs && !cli_number("--jobs", jobs, 1, MAX_JOBS, &plan.jobs, &error)) ||
        !match_options_read(&match_options, 2, &tournament.setup, &error))
        return cli_usage_error("%s", error->message);
    if (shard && !results)
        return cli_usage_error("--shard needs --results, where the shards' games are merged");

    g_autofree char *folder =
        results ? g_strdup(results) : g_build_filename(g_get_user_cache_dir(), "mirror44", "tournaments", NULL);
    if (!tournament_prepare(&tournament, argv + 1, argc - 1, plan.first_sector,
                            plan.last_sector - plan.first_sector + 1, &error) ||
        !file_make_folder(folder, &error) ||
        !tournament_play(&tournament, folder, plan.shard, plan.shard_count, plan.jobs, &error))
        return cli_fail(error);

    json_auto_t *standings = tournament_standings(&tournament);
    if (as_json)
        cli_print_json(json_incref(standings));
    else
        tournament_print_standings(standings);
    if (!results)
        tournament_remove_results(&tournament, folder);
    return EXIT_DONE;
}
