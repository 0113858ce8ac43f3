#include "common/base/file.h"
#include "common/colony/colony.h"
#include "common/colony/packing.h"
#include "missions/pack.h"
#include "server/lab/commands.h"

static GBytes *zip_colony(Stock *stock, const char *path, GError **error) {
    g_autoptr(Colony) colony = colony_load(stock, path, error);
    return colony ? packing_write_zip(colony->files) : NULL;
}

static GBytes *zip_missions(Stock *stock, const char *path, GError **error) {
    g_autoptr(Pack) pack = pack_read(path, error);
    return pack && pack_check(pack, stock, NULL, error) ? packing_write_zip(pack->files) : NULL;
}

ExitStatus pack_command(int argc, char **argv) {
    cli_parse(&(CommandLine){.name = "mirror44-lab pack",
                             .operands = "DIR FILE.colony|FILE" PACK_EXTENSION,
                             .min_operands = 2,
                             .max_operands = 2,
                             .summary = "Checks a colony or a mission pack, and zips the files that belong to it."},
              &argc, &argv);
    const bool is_pack = file_has_extension(argv[2], PACK_EXTENSION);
    if (!is_pack && !file_has_extension(argv[2], ".colony"))
        return cli_usage_error(
            "the name of the file to make must end in .colony or " PACK_EXTENSION ", and '%s' does not", argv[2]);
    g_autoptr(GError) error = NULL;
    g_autoptr(Stock) stock = stock_load(&error);
    g_autoptr(GBytes) zip = stock ? (is_pack ? zip_missions : zip_colony)(stock, argv[1], &error) : NULL;
    return zip && file_write(argv[2], g_bytes_get_data(zip, NULL), g_bytes_get_size(zip), &error) ? EXIT_DONE
                                                                                                  : cli_fail(error);
}
