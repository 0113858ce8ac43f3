#include "common/base/text.h"
#include "server/lab/commands.h"

static const struct {
    const char *name;
    const char *summary;
    ExitStatus (*run)(int argc, char **argv);
} COMMANDS[] = {
#define COMMAND(name, summary) {#name, summary, name##_command},
#include "server/lab/commands.def"
#undef COMMAND
};

int main(int argc, char **argv) {
    g_autoptr(GString) summary = g_string_new("Mirror-44 without a window. Each command has its own --help.\n");
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        g_string_append_printf(summary, "\n  %-12s%s", COMMANDS[i].name, COMMANDS[i].summary);
    const CommandLine command_line = {.name = "mirror44-lab",
                                      .operands = "COMMAND [ARGUMENT...]",
                                      .summary = summary->str,
                                      .min_operands = 1,
                                      .max_operands = INT_MAX,
                                      .stop_at_operand = true};
    cli_parse(&command_line, &argc, &argv);

    Suggestion suggestion = {.word = argv[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (g_str_equal(argv[1], COMMANDS[i].name))
            return cli_finish(COMMANDS[i].run(argc - 1, argv + 1));
        suggestion_offer(&suggestion, COMMANDS[i].name);
    }
    if (suggestion.best)
        return cli_usage_error("unknown command '%s'; did you mean '%s'?", argv[1], suggestion.best);
    return cli_usage_error("unknown command '%s'", argv[1]);
}
