// What a player does to a colony's programs, and is shown of them.
#include "server/behaviour/formations.h"
#include "server/behaviour/instances.h"
#include "server/behaviour/orders.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/turns.h"

#include <inttypes.h>

static Instance *find(const Runtime *runtime, Addressee name) {
    if (name.level == LEVEL_ARMY)
        return runtime->army;
    return name.level < LEVEL_ARMY ? roster_find(runtime, name.level, name.id) : NULL;
}

static Instance *find_or_refuse(Runtime *runtime, Addressee name, GError **error) {
    // One that was put into the world since the last tick has no instance yet.
    const Unit *body = name.level == LEVEL_UNIT ? world_unit(runtime->world, runtime->side, name.id) : NULL;
    if (body && unit_colony(body) == runtime->colony)
        instances_add_unit(runtime, name.id, unit_design(body));
    Instance *instance = find(runtime, name);
    if (!instance)
        error_set(error, "you have no %s %" PRIu32, name.level == LEVEL_UNIT ? "unit" : "formation", name.id);
    return instance;
}

bool behaviour_order(Behaviour *behaviour, size_t colony, Addressee addressee, const Order *order, GError **error) {
    Runtime *runtime = &behaviour->runtimes[colony];
    Instance *instance = find_or_refuse(runtime, addressee, error);
    if (!instance)
        return false;
    if (instance->formation != 0 && !instance->manual)
        return error_set(error, "unit %" PRIu32 " is on automatic: order its formation, or put it on manual",
                         instance->id);
    if (!orders_give(runtime, instance, order, error))
        return false;
    turns_run_now(runtime, instance);
    return true;
}

static void enlist(Runtime *runtime, Instance *formation, Instance *unit) {
    orders_clear(unit);
    formations_join(runtime, formation, unit);
}

uint32_t behaviour_form(Behaviour *behaviour, size_t colony, const char *module, const uint32_t *units,
                        size_t unit_count, GError **error) {
    Runtime *runtime = &behaviour->runtimes[colony];
    const ScriptClass *chosen = module ? instances_find_module(runtime->program, LEVEL_FORMATION, module, error)
                                       : script_root_module(runtime->program, SCRIPT_ROOT_FORMATION);
    if (!chosen)
        return 0;
    Instance *formation = NULL;
    for (size_t i = 0; i < unit_count; i++) {
        Instance *unit = find_or_refuse(runtime, (Addressee){LEVEL_UNIT, units[i]}, NULL);
        if (!unit)
            continue;
        if (!formation)
            formation = instances_add_formation(runtime, chosen, NULL, error);
        if (!formation)
            return 0;
        formation->formed_by_player = true;
        enlist(runtime, formation, unit);
    }
    if (!formation)
        error_set(error, "a formation needs a living unit of yours");
    return formation ? formation->id : 0;
}

bool behaviour_join(Behaviour *behaviour, size_t colony, uint32_t formation, uint32_t unit, GError **error) {
    Runtime *runtime = &behaviour->runtimes[colony];
    Instance *group = find_or_refuse(runtime, (Addressee){LEVEL_FORMATION, formation}, error);
    Instance *member = group ? find_or_refuse(runtime, (Addressee){LEVEL_UNIT, unit}, error) : NULL;
    if (member)
        enlist(runtime, group, member);
    return member != NULL;
}

bool behaviour_disband(Behaviour *behaviour, size_t colony, uint32_t formation, GError **error) {
    Runtime *runtime = &behaviour->runtimes[colony];
    Instance *group = find_or_refuse(runtime, (Addressee){LEVEL_FORMATION, formation}, error);
    if (group)
        formations_disband(runtime, group);
    return group != NULL;
}

bool behaviour_set_manual(Behaviour *behaviour, size_t colony, uint32_t unit, bool manual, GError **error) {
    Instance *member = find_or_refuse(&behaviour->runtimes[colony], (Addressee){LEVEL_UNIT, unit}, error);
    if (!member)
        return false;
    if (member->formation == 0)
        return error_set(error, "unit %" PRIu32 " is in no formation, so it obeys you already", unit);
    if (!manual)
        orders_clear(member);
    member->manual = manual;
    member->revision++;
    return true;
}

bool behaviour_set_module(Behaviour *behaviour, size_t colony, Addressee addressee, const char *module,
                          GError **error) {
    Runtime *runtime = &behaviour->runtimes[colony];
    if (addressee.level == LEVEL_ARMY)
        return error_set(error, "the army keeps its module for the whole match");
    Instance *instance = find_or_refuse(runtime, addressee, error);
    const ScriptClass *chosen =
        instance ? instances_find_module(runtime->program, instance->level, module, error) : NULL;
    if (chosen)
        instances_set_module(runtime, instance, chosen);
    return chosen != NULL;
}

bool behaviour_status(const Behaviour *behaviour, size_t colony, Addressee addressee, BehaviourStatus *status) {
    const Instance *instance = find(&behaviour->runtimes[colony], addressee);
    if (!instance)
        return false;
    const Run *main_run = instance_main_run(instance);
    const Run *shown = main_run ? main_run : instance->run;
    *status = (BehaviourStatus){
        .module = instance->module->name,
        .algorithm = shown ? script_task_function(shown->task)->name : NULL,
        .interruption = shown != instance->run ? script_task_function(instance->run->task)->name : NULL,
        .control = shown ? shown->control : CONTROL_NOBODY,
        .idle = instance->idle,
        .manual = instance->manual,
        .formation = instance->formation,
        .member_count = array_length(instance->members),
        .order_count = array_length(instance->orders),
        .revision = instance->revision,
    };
    return true;
}

Order behaviour_order_at(const Behaviour *behaviour, size_t colony, Addressee addressee, size_t index) {
    const Instance *instance = find(&behaviour->runtimes[colony], addressee);
    Order order = orders_view(&g_array_index(instance->orders, KeptOrder, index));
    order.queued = index > 0;
    return order;
}

size_t behaviour_formation_count(const Behaviour *behaviour, size_t colony) {
    return behaviour->runtimes[colony].formations->len;
}

uint32_t behaviour_formation_at(const Behaviour *behaviour, size_t colony, size_t index) {
    return g_array_index(behaviour->runtimes[colony].formations, uint32_t, index);
}
