// Collects a compilation's errors, in any order.
#pragma once

#include "common/script/model/diagnostic.h"

#include <stdbool.h>

typedef struct {
    GArray *reports;
    int muted;           // while above 0, errors are dropped
    bool has_given_up;   // the rest is dropped, for good
    bool keeps_help;     // whether the last error was kept
    GPtrArray *warnings; // of ScriptDiagnostic; NULL if nobody wants them
} Reporter;

void reporter_init(Reporter *reporter);
// Adds what was reported to `diagnostics` in source order, and frees the reporter.
void reporter_finish(Reporter *reporter, GPtrArray *diagnostics);

bool reporter_has_errors(const Reporter *reporter);
// Past a screenful or two, more errors are of no use, and finding suggestions for them takes time.
bool reporter_is_listening(const Reporter *reporter);

void report_error(Reporter *reporter, ScriptSpan span, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Reported even while muted, and the last to be.
void report_final_error(Reporter *reporter, ScriptSpan span, const char *message, const char *help);
// For code that compiles, but can hardly be what its writer meant.
void report_warning(Reporter *reporter, ScriptSpan span, const char *message, const char *help);
// Says how to mend the last error.
void report_help(Reporter *reporter, const char *format, ...) G_GNUC_PRINTF(2, 3);
