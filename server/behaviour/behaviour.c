#include "server/behaviour/behaviour.h"

#include "server/behaviour/host.h"
#include "server/behaviour/instances.h"
#include "server/behaviour/lookout.h"
#include "server/behaviour/mailbox.h"
#include "server/behaviour/notices.h"
#include "server/behaviour/runs.h"
#include "server/behaviour/runtime.h"
#include "server/behaviour/runtime_archive.h"
#include "server/behaviour/turns.h"
#include "server/behaviour/world_events.h"

#define STOCK_ARMY "Commander"

static bool runtime_begin(Runtime *runtime, const BehaviourColony *colony, GError **error) {
    const ScriptClass *module = instances_find_module(runtime->program, LEVEL_ARMY,
                                                      colony->army_module ? colony->army_module : STOCK_ARMY, error);
    if (!module && colony->army_module)
        return false;
    g_clear_error(error); // the colony has taken the stock army's name for something else
    Instance *army = instances_add_leader(runtime, ARMY_ID,
                                          module ? module : script_root_module(runtime->program, SCRIPT_ROOT_ARMY));
    runtime->army = army;
    instances_add_existing_units(runtime);

    const ScriptFunction *main_algorithm = script_find_algorithm(army->module, SCRIPT_MAIN);
    if (!colony->starts_main || !colony->army_module || !main_algorithm)
        return true;
    runs_start(runtime, army, script_task_new(runtime->vm, main_algorithm, army->object, NULL), CONTROL_MODULE);
    return true;
}

Behaviour *behaviour_new(World *world, const BehaviourColony *colonies, size_t colony_count, GError **error) {
    g_assert(colony_count == world_colony_count(world));
    Behaviour *behaviour = g_new0(Behaviour, 1);
    host_init(behaviour);
    behaviour->runtimes = g_new(Runtime, colony_count);
    for (size_t i = 0; i < colony_count; i++) {
        Runtime *runtime = &behaviour->runtimes[behaviour->runtime_count++];
        runtime_init(runtime, &behaviour->host, world, i, colonies[i].program, colonies[i].difficulty);
        if (!runtime_begin(runtime, &colonies[i], error)) {
            behaviour_free(behaviour);
            return NULL;
        }
    }
    return behaviour;
}

void behaviour_free(Behaviour *behaviour) {
    if (!behaviour)
        return;
    for (size_t i = 0; i < behaviour->runtime_count; i++)
        runtime_clear(&behaviour->runtimes[i]);
    g_free(behaviour->runtimes);
    g_free(behaviour);
}

static void runtime_tick(Runtime *runtime) {
    notices_begin_tick(&runtime->notices);
    turns_refuel(runtime);
    const int64_t fuel_before = runtime->fuel;
    world_events_dispatch(runtime);
    lookout_tick(runtime);
    mailbox_deliver_letters(runtime);
    turns_wake_due(runtime);
    turns_run_all(runtime);
    runtime->totals.fuel_used = fuel_before - runtime->fuel;
    notices_end_tick(&runtime->notices);
}

void behaviour_tick(Behaviour *behaviour) {
    for (size_t i = 0; i < behaviour->runtime_count; i++)
        runtime_tick(&behaviour->runtimes[i]);
}

void behaviour_archive(Behaviour *behaviour, Archive *archive) {
    for (size_t i = 0; i < behaviour->runtime_count && archive_ok(archive); i++) {
        Runtime *runtime = &behaviour->runtimes[i];
        if (archive_loading(archive)) {
            const Runtime fresh = *runtime;
            runtime_clear(runtime);
            runtime_init(runtime, &behaviour->host, fresh.world, i, fresh.program, fresh.difficulty);
            runtime->listener = fresh.listener;
        }
        runtime_archive(runtime, archive);
    }
}

const ScriptNotice *behaviour_notices(const Behaviour *behaviour, size_t colony, size_t *count) {
    return notices_shown(&behaviour->runtimes[colony].notices, count);
}

BehaviourTotals behaviour_totals(const Behaviour *behaviour, size_t colony) {
    return behaviour->runtimes[colony].totals;
}
