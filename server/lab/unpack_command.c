#include "common/colony/colony.h"
#include "common/colony/packing.h"
#include "missions/pack.h"
#include "server/lab/commands.h"

ExitStatus unpack_command(int argc, char **argv) {
    cli_parse(
        &(CommandLine){
            .name = "mirror44-lab unpack",
            .operands = "FILE.colony|FILE" PACK_EXTENSION " DIR",
            .min_operands = 2,
            .max_operands = 2,
            .summary =
                "Writes a colony's or a pack's files into a new or empty folder. A stock name gives a copy of it."},
        &argc, &argv);
    g_autoptr(GError) error = NULL;
    if (pack_is_named_by(argv[1])) {
        g_autoptr(Pack) pack = pack_read(argv[1], &error);
        return pack && packing_write_folder(pack->files, argv[2], &error) ? EXIT_DONE : cli_fail(error);
    }
    g_autoptr(Bundle) files = colony_read(argv[1], &error);
    return files && packing_write_folder(files, argv[2], &error) ? EXIT_DONE : cli_fail(error);
}
