// What the four programs' command lines share.
#pragma once

#include "common/base/error.h"

#include <jansson.h>
#include <stdint.h>

typedef enum { EXIT_DONE = 0, EXIT_BAD_INPUT = 1, EXIT_USAGE = 2 } ExitStatus;

typedef struct {
    const char *name;            // such as "mirror44-lab match"
    const char *operands;        // such as "COLONY..."
    const char *summary;         // for --help
    const GOptionEntry *options; // ends with G_OPTION_ENTRY_NULL; may be NULL. For paths, use G_OPTION_ARG_FILENAME.
    int min_operands;
    int max_operands;
    bool stop_at_operand; // leave what follows the first operand to a subcommand
} CommandLine;

// Takes the options out of `argv`, which keeps the program's name and the operands. --help, --version and wrong usage
// print their answer and end the process.
void cli_parse(const CommandLine *command, int *argc, char ***argv);

// These print to standard error, safely, and return the status to exit with.
ExitStatus cli_fail(const GError *error);
ExitStatus cli_usage_error(const char *format, ...) G_GNUC_PRINTF(1, 2);

// The status for main to return: the one given, unless some of standard output was lost.
ExitStatus cli_finish(ExitStatus status);

// Reads a whole number for the option or operand `what`.
bool cli_number(const char *what, const char *text, uint64_t min, uint64_t max, uint64_t *value, GError **error);

// Prints the object to standard output, and releases it.
void cli_print_json(json_t *object);

// Rewrites one line of standard error, if that is a terminal. An empty text clears it.
void cli_progress(const char *format, ...) G_GNUC_PRINTF(1, 2);
