// Runs one of the project's programs to its end.
#pragma once

#include <glib.h>
#include <jansson.h>

typedef struct {
    int status; // the exit status; a death by signal fails the test
    char *out;
    char *err;
} ProgramRun;

// `program` is a name in PROGRAM_DIR. The arguments end with NULL.
ProgramRun *program_run(const char *program, ...) G_GNUC_NULL_TERMINATED;
void program_run_free(ProgramRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProgramRun, program_run_free)

// Asserts that the run succeeded and printed one JSON object, and returns it.
json_t *program_run_json(const ProgramRun *run);
