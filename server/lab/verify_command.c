#include "common/base/file.h"
#include "protocol/replay/replay_file.h"
#include "server/lab/commands.h"
#include "server/match/verify.h"

#include <inttypes.h>

ExitStatus verify_command(int argc, char **argv) {
    cli_parse(
        &(CommandLine){
            .name = "mirror44-lab verify",
            .operands = "REPLAY",
            .min_operands = 1,
            .max_operands = 1,
            .summary = "Plays a replay's commands again from its set-up, and checks that they give the same match."},
        &argc, &argv);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = file_read(argv[1], MAX_REPLAY_BYTES, &error);
    if (!file)
        return cli_fail(error);
    g_autoptr(Match) match = verify_replay(file, &error);
    if (!match) {
        g_prefix_error(&error, "%s: ", argv[1]);
        return cli_fail(error);
    }
    printf("The replay agrees with its commands up to tick %d, with the hash %016" PRIx64 ".\n", (int)match_now(match),
           match_hash(match));
    return EXIT_DONE;
}
