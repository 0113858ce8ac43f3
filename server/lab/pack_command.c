#include "common/base/file.h"
#include "common/colony/colony.h"
#include "common/colony/packing.h"
#include "server/lab/commands.h"

ExitStatus pack_command(int argc, char **argv) {
    cli_parse(&(CommandLine){.name = "mirror44-lab pack",
                             .operands = "DIR FILE.colony",
                             .min_operands = 2,
                             .max_operands = 2,
                             .summary = "Checks a colony, and zips its colony.ini, .design and .mir files."},
              &argc, &argv);
    if (!file_has_extension(argv[2], ".colony"))
        return cli_usage_error("the name of the file to make must end in .colony, and '%s' does not", argv[2]);
    g_autoptr(GError) error = NULL;
    g_autoptr(Stock) stock = stock_load(&error);
    g_autoptr(Colony) colony = stock ? colony_load(stock, argv[1], &error) : NULL;
    if (!colony)
        return cli_fail(error);
    g_autoptr(GBytes) zip = packing_write_zip(colony->files);
    return file_write(argv[2], g_bytes_get_data(zip, NULL), g_bytes_get_size(zip), &error) ? EXIT_DONE
                                                                                           : cli_fail(error);
}
