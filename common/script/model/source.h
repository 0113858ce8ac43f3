// Source files, and places in them.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { SCRIPT_LANGUAGE_VERSION = 1 };

typedef struct {
    const char *name; // as messages show it
    const char *text; // valid UTF-8 whose lines end in "\n", with no byte order mark and no NUL before its end
} ScriptSource;

// Names of a later layer hide those of an earlier one, and an earlier layer never sees a later one.
typedef enum { SCRIPT_LAYER_BUILT_IN, SCRIPT_LAYER_STOCK, SCRIPT_LAYER_OWN, SCRIPT_LAYER_COUNT } ScriptLayer;

typedef struct {
    ScriptSource source;
    ScriptLayer layer;
} ScriptFile;

typedef struct {
    const ScriptFile *file;
    uint32_t offset; // bytes from the start of the file
    uint32_t length; // bytes
    uint32_t line;   // from 1
    uint32_t column; // from 1, in characters
} ScriptSpan;

// The start of the line on which a span begins.
const char *script_span_line_start(ScriptSpan span);
