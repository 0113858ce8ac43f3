// A Scenario module sets a scene and judges it. It runs among one colony's programs, and commands as the army does.
#pragma once

#include "common/script/model/program.h"
#include "server/behaviour/behaviour.h"

// Between ticks, and once for a colony. `algorithm` is one of `module`'s, with no parameters.
void behaviour_start_scenario(Behaviour *behaviour, size_t colony, const ScriptClass *module,
                              const ScriptFunction *algorithm);
// Until its algorithm has ended, or faulted.
bool behaviour_scenario_is_running(const Behaviour *behaviour, size_t colony);
