// From typed trees to a program's code.
#pragma once

#include "common/script/check/typed_tree.h"
#include "common/script/syntax/reporter.h"

void emit_program(ScriptProgram *program, const TypedProgram *typed, Reporter *reporter);
