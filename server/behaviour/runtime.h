// The life of a Runtime, for the referee, who has one beside the colonies'. In behaviour.c.
#pragma once

#include "server/behaviour/state.h"

void runtime_init(Runtime *runtime, const ScriptHost *host, World *world, size_t colony, const ScriptProgram *program,
                  Difficulty difficulty);
void runtime_clear(Runtime *runtime);
