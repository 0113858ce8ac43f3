// The life of a Runtime: a colony's, or the referee's.
#pragma once

#include "server/behaviour/state.h"

void runtime_init(Runtime *runtime, const ScriptHost *host, World *world, size_t colony, const ScriptProgram *program,
                  Difficulty difficulty);
void runtime_clear(Runtime *runtime);
