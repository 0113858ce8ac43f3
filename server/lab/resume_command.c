#include "server/lab/commands.h"
#include "server/lab/play.h"

ExitStatus resume_command(int argc, char **argv) {
    g_auto(PlayOptions) play_options = {0};
    const GOptionEntry options[] = {PLAY_OPTION_ENTRIES(&play_options), G_OPTION_ENTRY_NULL};
    cli_parse(&(CommandLine){.name = "mirror44-lab resume",
                             .operands = "SAVE",
                             .options = options,
                             .min_operands = 1,
                             .max_operands = 1,
                             .summary = "Plays on from a save, exactly as the match would have."},
              &argc, &argv);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) replay = NULL;
    g_autoptr(Match) match = match_load_file(argv[1], &replay, &error);
    return match ? play_and_report(match, replay, &play_options) : cli_fail(error);
}
