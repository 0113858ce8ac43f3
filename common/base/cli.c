#include "common/base/cli.h"

#include "common/base/format.h"
#include "common/base/text.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void print_error(const char *message) {
    g_autofree char *printable = text_printable(message, true);
    fprintf(stderr, "%s\n", printable);
}

ExitStatus cli_fail(const GError *error) {
    print_error(error->message);
    return EXIT_BAD_INPUT;
}

ExitStatus cli_usage_error(const char *format, ...) {
    g_autofree char *message = NULL;
    FORMAT_ARGUMENTS(message, format);
    g_autofree char *line = g_strdup_printf("%s: %s\nTry '%s --help'.", g_get_prgname(), message, g_get_prgname());
    print_error(line);
    return EXIT_USAGE;
}

// GLib leaves a "--" in place when an operand after it begins with a dash.
static void drop_separator(int *argc, char **argv) {
    for (int i = 1; i < *argc; i++) {
        if (g_str_equal(argv[i], "--")) {
            memmove(&argv[i], &argv[i + 1], (size_t)(--*argc - i) * sizeof *argv);
            argv[*argc] = NULL;
            return;
        }
    }
}

void cli_parse(const CommandLine *command, int *argc, char ***argv) {
    // Arguments and messages are UTF-8 whatever the terminal's locale, and numbers always have a decimal point.
    setlocale(LC_CTYPE, "C.UTF-8");
    g_set_prgname(command->name);

    gboolean version = FALSE;
    const GOptionEntry common[] = {{"version", 0, 0, G_OPTION_ARG_NONE, &version, "Show the version", NULL},
                                   G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_strict_posix(context, command->stop_at_operand);
    if (command->options)
        g_option_context_add_main_entries(context, command->options, NULL);
    g_option_context_add_main_entries(context, common, NULL);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, argc, argv, &error))
        exit(cli_usage_error("%s", error->message));
    if (version) {
        printf("%.*s %s\n", (int)strcspn(command->name, " "), command->name, MIRROR44_VERSION);
        exit(EXIT_DONE);
    }
    if (!command->stop_at_operand)
        drop_separator(argc, *argv);
    if (*argc - 1 < command->min_operands)
        exit(cli_usage_error("expected %s", command->operands));
    if (*argc - 1 > command->max_operands)
        exit(cli_usage_error("unexpected argument '%s'", (*argv)[command->max_operands + 1]));
}

ExitStatus cli_finish(ExitStatus status) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    print_error("standard output could not be written in full; is the disk full?");
    return EXIT_BAD_INPUT;
}

bool cli_number(const char *what, const char *text, uint64_t min, uint64_t max, uint64_t *value, GError **error) {
    return g_ascii_string_to_unsigned(text, 10, min, max, value, NULL) ||
           error_set(error, "%s must be a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT ", not '%s'",
                     what, min, max, text);
}

void cli_print_json(json_t *object) {
    json_dumpf(object, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    putchar('\n');
    json_decref(object);
}

void cli_progress(const char *format, ...) {
    if (!isatty(STDERR_FILENO))
        return;
    g_autofree char *text = NULL;
    FORMAT_ARGUMENTS(text, format);
    g_autofree char *printable = text_printable(text, false);
    fprintf(stderr, "\r\033[K%s", printable);
}
