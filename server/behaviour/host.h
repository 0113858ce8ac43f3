// What the machine calls: the natives, and the statements that reach beyond one task.
#pragma once

#include "server/behaviour/state.h"

// Fills the Behaviour's table of natives and its ScriptHost. Each machine's context is its Runtime.
void host_init(Behaviour *behaviour);
