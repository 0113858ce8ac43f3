// Values as text.
#pragma once

#include "common/script/vm/machine.h"

typedef struct {
    GString *text;
    size_t max_bytes;   // it stops soon after this
    int64_t items_left; // of lists and maps, all told; the rest become "..."
    bool shows_fields;  // of the outermost object
    int64_t fuel;       // for the work so far, other than copying bytes
} Formatter;

// As `print` shows it. `quotes` is for a string; one within a list or map always has them.
void format_value(Formatter *formatter, const ScriptType *type, const ScriptValue *value, bool quotes);
