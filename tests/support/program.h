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

// The fields of such an object. One that is missing, or of another type, reads as NULL or 0.
static inline const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static inline json_int_t integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static inline double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

// As number_at, but an integer reads as 0.
static inline double real_at(const json_t *object, const char *key) {
    return json_real_value(json_object_get(object, key));
}
