// Errors found while compiling.
#pragma once

#include "common/script/model/source.h"

#include <glib.h>

// It owns its strings, and outlives the sources.
typedef struct {
    char *file;
    uint32_t line;   // from 1
    uint32_t column; // from 1, in characters
    uint32_t width;  // characters at fault on that line, at least 1
    char *message;
    char *help;    // how to mend it, or NULL
    char *excerpt; // two lines: the source, and carets under the fault
} ScriptDiagnostic;

// An empty array of ScriptDiagnostic that frees its items.
GPtrArray *script_diagnostics_new(void);

// `help` may be NULL.
void script_diagnostics_add(GPtrArray *diagnostics, ScriptSpan span, const char *message, const char *help);

// For each: "file:line:column: message", the excerpt and the help. Safe for a terminal; no final line break.
char *script_diagnostics_text(const GPtrArray *diagnostics);
