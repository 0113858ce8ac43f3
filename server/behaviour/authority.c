#include "server/behaviour/authority.h"

#include "server/behaviour/roster.h"

bool authority_is_algorithm_of(const Runtime *runtime, const Instance *target) {
    return runtime->running.instance == target && runtime->running.role == ROLE_ALGORITHM;
}

// A formation's functions speak for it whoever calls them, unless the player has that formation in hand.
static bool speaks_for_formation_of(const Runtime *runtime, const Instance *member) {
    const Instance *formation = roster_find(runtime, LEVEL_FORMATION, member->formation);
    if (!formation)
        return false;
    return runtime->running.instance == formation ||
           (!instance_holds_order(formation) &&
            script_task_acts_as(runtime->vm, runtime->running.task, formation->object));
}

static bool attacks(const Runtime *runtime, const Instance *unit) {
    const Action *action = world_action(runtime->world, runtime->colony, unit->id, SLOT_WEAPONS);
    return action && (action->kind == ACTION_ATTACK || action->kind == ACTION_ATTACK_AT);
}

static bool allowed_during_order(const Runtime *runtime, const Instance *target, CommandKind kind) {
    const bool own = runtime->running.instance == target;
    const bool own_algorithm = authority_is_algorithm_of(runtime, target);
    // A formation's or the army's handlers are part of what the player started.
    if (own && target->level != LEVEL_UNIT)
        return true;
    switch (kind) {
    case COMMAND_SETTING:
        return true;
    case COMMAND_WEAPONS:
        return own_algorithm || (own && !attacks(runtime, target));
    case COMMAND_MOVEMENT:
        return own_algorithm || (own && runtime->running.role == ROLE_ERRAND);
    case COMMAND_INTERRUPT:
        return own;
    default:
        return own_algorithm && target->run->ordered;
    }
}

bool authority_allows(const Runtime *runtime, const Instance *target, CommandKind kind) {
    if (!target)
        return false;
    if (runtime->running.instance != target && target->formation != 0 &&
        (target->manual || !speaks_for_formation_of(runtime, target)))
        return false;
    return !instance_holds_order(target) || allowed_during_order(runtime, target, kind);
}

Control authority_control(const Runtime *runtime, const Instance *target) {
    const Instance *commander = runtime->running.instance;
    if (authority_is_algorithm_of(runtime, target))
        return target->run->control;
    if (commander == target)
        return CONTROL_MODULE;
    if (commander->level == LEVEL_FORMATION || target->formation != 0)
        return CONTROL_FORMATION;
    return commander->level == LEVEL_ARMY ? CONTROL_ARMY : CONTROL_MODULE;
}
