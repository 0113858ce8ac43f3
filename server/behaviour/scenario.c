#include "server/behaviour/scenario.h"

#include "server/behaviour/instances.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/runs.h"

void behaviour_start_scenario(Behaviour *behaviour, size_t colony, const ScriptClass *module,
                              const ScriptFunction *algorithm) {
    Runtime *runtime = &behaviour->runtimes[colony];
    g_assert(!roster_find(runtime, LEVEL_ARMY, SCENARIO_ID));
    Instance *scenario = instances_add_leader(runtime, SCENARIO_ID, module);
    runs_start(runtime, scenario, script_task_new(runtime->vm, algorithm, scenario->object, NULL), CONTROL_MODULE);
}

bool behaviour_scenario_is_running(const Behaviour *behaviour, size_t colony) {
    const Instance *scenario = roster_find(&behaviour->runtimes[colony], LEVEL_ARMY, SCENARIO_ID);
    return scenario && scenario->run;
}
