#include "server/lab/commands.h"
#include "server/lab/match_options.h"
#include "server/lab/play.h"

static bool load_colonies(MatchSetup *setup, char *const *names, GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    for (size_t i = 0; stock && i < setup->slot_count; i++) {
        g_autoptr(Colony) colony = colony_load(stock, names[i], error);
        if (!colony)
            return false;
        match_slot_seat(&setup->slots[i], colony);
    }
    return stock != NULL;
}

ExitStatus match_command(int argc, char **argv) {
    g_autofree char *sector = NULL;
    g_auto(MatchOptions) match_options = {0};
    g_auto(PlayOptions) play_options = {0};
    const GOptionEntry options[] = {{"sector", 0, 0, G_OPTION_ARG_STRING, &sector, "The sector's number (1)", "N"},
                                    MATCH_OPTION_ENTRIES(&match_options),
                                    PLAY_OPTION_ENTRIES(&play_options),
                                    G_OPTION_ENTRY_NULL};
    cli_parse(
        &(CommandLine){
            .name = "mirror44-lab match",
            .operands = "COLONY COLONY...",
            .options = options,
            .min_operands = 2,
            .max_operands = INT_MAX,
            .summary =
                "Plays a match with no window, for 30 minutes at most unless --ticks or time_limit says otherwise.\n"
                "A COLONY is a stock name, a folder or a .colony file.\n\n" MATCH_OPTIONS_HELP},
        &argc, &argv);

    g_autoptr(GError) error = NULL;
    g_auto(MatchSetup) setup = {0};
    if (!cli_number("--sector", sector ? sector : "1", 0, UINT64_MAX, &setup.sector, &error) ||
        !match_options_read(&match_options, argc - 1, &setup, &error))
        return cli_usage_error("%s", error->message);
    g_autoptr(Match) match =
        load_colonies(&setup, argv + 1, &error) ? match_options_start(&match_options, &setup, &error) : NULL;
    return match ? play_and_report(match, NULL, &play_options) : cli_fail(error);
}
