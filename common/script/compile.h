// From source to a program.
#pragma once

#include "common/script/api/api.h"
#include "common/script/model/diagnostic.h"
#include "common/script/model/program.h"

// The same sources in the same order give a program that can load the other's saves.
typedef struct {
    const ScriptApi *api; // must outlive the program; the sources are copied
    const ScriptSource *stock;
    size_t stock_count;
    const ScriptSource *own;
    size_t own_count;
} ScriptInput;

// NULL if there are errors, which are added to `diagnostics` (from script_diagnostics_new) in source order.
ScriptProgram *script_compile(const ScriptInput *input, GPtrArray *diagnostics);
// The same, adding to `warnings`, unless that is NULL, what compiles but is surely a slip.
ScriptProgram *script_compile_warning(const ScriptInput *input, GPtrArray *diagnostics, GPtrArray *warnings);
