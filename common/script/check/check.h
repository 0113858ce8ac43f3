// From syntax trees to typed ones. It also fills in the program's classes, functions and events.
#pragma once

#include "common/script/check/globals.h"

// The trees lie in `arena`. They are of no use if errors were reported.
TypedProgram check_program(ScriptProgram *program, const ParsedFiles *parsed, Names *names, Arena *arena,
                           Reporter *reporter);
