// From typed trees to a program's code.
#pragma once

#include "common/script/check/typed_tree.h"
#include "common/script/syntax/reporter.h"

// Appends the function's code, which cannot run until it is linked.
void emit_function(ScriptProgram *program, const TypedFunction *function, Reporter *reporter);

// These need every function's code: it moves as it grows, so nothing can point into it before.
void link_methods(ScriptProgram *program, const MethodTable *table);
void link_code(const ScriptProgram *program);
