#include "server/lab/commands.h"
#include "server/lab/lsp/server.h"

ExitStatus lsp_command(int argc, char **argv) {
    gboolean uses_stdio = TRUE;
    const GOptionEntry options[] = {
        {"stdio", 0, 0, G_OPTION_ARG_NONE, &uses_stdio, "Talk over standard input and output, as it always does", NULL},
        G_OPTION_ENTRY_NULL,
    };
    cli_parse(&(CommandLine){.name = "mirror44-lab lsp",
                             .operands = "",
                             .options = options,
                             .summary = "A language server for Mirror, for an editor to start: errors as you type, "
                                        "completion, hover help and definitions."},
              &argc, &argv);
    g_autoptr(GError) error = NULL;
    g_autoptr(Stock) stock = stock_load(&error);
    return stock && lsp_serve(stock, &error) ? EXIT_DONE : cli_fail(error);
}
