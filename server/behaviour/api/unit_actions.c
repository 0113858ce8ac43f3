#include "server/behaviour/api/calls.h"
#include "server/behaviour/api/natives.h"
#include "server/behaviour/authority.h"
#include "server/behaviour/instances.h"
#include "server/behaviour/pending.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/timers.h"
#include "server/behaviour/values.h"
#include "server/sim/supply.h"

typedef enum {
    TAKES_NOTHING,
    TAKES_POINT,
    TAKES_POINT_AND_RANGE,
    TAKES_VELOCITY,
    TAKES_UNIT,
    TAKES_HANDLE,
    TAKES_TONNES
} Parameters;

// The entries that are an action of the world's. The rest take effect at once, or join a queue.
static const struct {
    ActionKind kind;
    Parameters parameters;
} WORLD_ACTIONS[GAME_API_COUNT] = {
    [API_UNIT_MOVE_TO] = {ACTION_MOVE_TO, TAKES_POINT},
    [API_UNIT_MOVE_NEAR] = {ACTION_MOVE_TO, TAKES_POINT_AND_RANGE},
    [API_UNIT_FOLLOW] = {ACTION_FOLLOW, TAKES_UNIT},
    [API_UNIT_FOLLOW_ENEMY] = {ACTION_FOLLOW, TAKES_HANDLE},
    [API_UNIT_DRIVE] = {ACTION_DRIVE, TAKES_VELOCITY},
    [API_UNIT_JUMP] = {ACTION_JUMP, TAKES_POINT},
    [API_UNIT_ATTACK] = {ACTION_ATTACK, TAKES_HANDLE},
    [API_UNIT_ATTACK_WRECK] = {ACTION_ATTACK, TAKES_HANDLE},
    [API_UNIT_ATTACK_AT] = {ACTION_ATTACK_AT, TAKES_POINT},
    [API_UNIT_FIRE_AT] = {ACTION_FIRE_AT, TAKES_HANDLE},
    [API_UNIT_AIM] = {ACTION_AIM, TAKES_POINT},
    [API_UNIT_DIG] = {ACTION_DIG, TAKES_NOTHING},
    [API_UNIT_DIG_INTO] = {ACTION_DIG_INTO, TAKES_UNIT},
    [API_UNIT_PICK_UP] = {ACTION_PICK_UP, TAKES_TONNES},
    [API_UNIT_TAKE_FROM] = {ACTION_TAKE_FROM, TAKES_UNIT},
    [API_UNIT_LOAD] = {ACTION_LOAD, TAKES_UNIT},
    [API_UNIT_LOAD_WRECK] = {ACTION_LOAD, TAKES_HANDLE},
    [API_UNIT_UNLOAD] = {ACTION_UNLOAD, TAKES_UNIT},
    [API_UNIT_DROP] = {ACTION_DROP, TAKES_NOTHING},
    [API_UNIT_CHARGE_FROM] = {ACTION_CHARGE, TAKES_UNIT},
    [API_UNIT_REPAIR] = {ACTION_REPAIR, TAKES_UNIT},
    [API_UNIT_TELEPORT] = {ACTION_TELEPORT, TAKES_UNIT},
    [API_UNIT_TELEPORT_NEAR] = {ACTION_TELEPORT, TAKES_POINT},
    [API_UNIT_LAY_ROAD] = {ACTION_LAY_ROAD, TAKES_POINT},
    [API_UNIT_LAY_RAILWAY] = {ACTION_LAY_RAILWAY, TAKES_POINT},
};

enum { CONTACT_GAP = 2 * METRE }; // inside the contact distance, so that a follower can charge and be mended

// A velocity beyond any unit's speed keeps its direction.
static Point velocity_of(const ScriptValue *vec) {
    const double fastest = 1000;
    const double longer = MAX(fabs(vec[0].number), fabs(vec[1].number));
    const double factor = (longer > fastest ? fastest / longer : 1) * METRE / TICKS_PER_SECOND;
    return (Point){(int32_t)values_round(vec[0].number * factor, -(1 << 20), 1 << 20),
                   (int32_t)values_round(vec[1].number * factor, -(1 << 20), 1 << 20)};
}

// False for a point or a velocity that is not a number.
static bool read_action(const ScriptCall *call, Action *action) {
    const ScriptValue *given = call->arguments + 1;
    *action = (Action){.kind = WORLD_ACTIONS[call->api_id].kind};
    if (action->kind == ACTION_FOLLOW)
        action->range = CONTACT_GAP;
    switch (WORLD_ACTIONS[call->api_id].parameters) {
    case TAKES_POINT_AND_RANGE:
        action->range = values_length(&given[2]);
        G_GNUC_FALLTHROUGH;
    case TAKES_POINT:
        action->point = values_point(call->context, given);
        return !isnan(given[0].number) && !isnan(given[1].number);
    case TAKES_VELOCITY:
        action->point = velocity_of(given);
        return isfinite(given[0].number) && isfinite(given[1].number);
    case TAKES_UNIT:
        action->target = values_unit_id(given);
        return true;
    case TAKES_HANDLE:
        action->target = values_id(given->handle);
        return true;
    case TAKES_TONNES:
        action->amount_g = values_round(given->number * TONNE, 0, INT64_C(1) << 50);
        return true;
    default:
        return true;
    }
}

static CommandKind command_kind(int32_t api_id) {
    const ActionKind kind = WORLD_ACTIONS[api_id].kind;
    if (kind == ACTION_FIRE_AT || kind == ACTION_AIM)
        return COMMAND_WEAPONS;
    if (kind != ACTION_NONE || api_id == API_UNIT_STOP)
        return COMMAND_MOVEMENT;
    return api_id == API_UNIT_SET_MODULE || api_id == API_UNIT_SELL ? COMMAND_REPLACE : COMMAND_SETTING;
}

// The action ends in the next tick, when the new module's fields have been set.
static void set_module(ScriptCall *call, Instance *unit) {
    Runtime *runtime = call->context;
    const ScriptClass *module =
        instances_find_module(runtime->program, LEVEL_UNIT, script_string_text(call->arguments[1].object), NULL);
    if (!module) {
        script_action_finish(call->vm, call->action, false);
        return;
    }
    instances_set_module(runtime, unit, module);
    timers_add(runtime->sleeps, (Timer){.tick = world_now(runtime->world) + 1, .action = call->action});
}

static bool act_at_once(const ScriptCall *call, Instance *unit) {
    Runtime *runtime = call->context;
    const ScriptValue *given = call->arguments + 1;
    switch (call->api_id) {
    case API_UNIT_STOP:
        take_over_unit(runtime, unit);
        return world_stop(runtime->world, runtime->colony, unit->id);
    case API_UNIT_HOLD_FIRE:
        return world_hold_fire(runtime->world, runtime->colony, unit->id, given->integer != 0);
    case API_UNIT_SELL:
        return world_sell(runtime->world, runtime->colony, unit->id);
    case API_UNIT_SET_SHIELD:
        return world_switch_block(runtime->world, runtime->colony, unit->id, BLOCK_SHIELD, given->integer != 0);
    case API_UNIT_SET_BLOCK:
        return world_switch_block(runtime->world, runtime->colony, unit->id, (BlockKind)given[0].integer,
                                  given[1].integer != 0);
    default:
        g_assert_not_reached();
    }
}

void unit_action_call(ScriptCall *call) {
    Runtime *runtime = call->context;
    Instance *unit = roster_find(runtime, LEVEL_UNIT, values_unit_id(call->arguments));
    const CommandKind kind = command_kind(call->api_id);
    Action action;
    if (!authority_allows(runtime, unit, kind) || !read_action(call, &action)) {
        pending_finish_action(runtime, call->action, false, NULL);
    } else if (action.kind != ACTION_NONE) {
        if (kind == COMMAND_MOVEMENT)
            take_over_unit(runtime, unit);
        command_unit(runtime, unit, action, (Pending){.action = call->action});
    } else if (call->api_id == API_UNIT_PRODUCE) {
        call_produce(call, unit->id, &call->arguments[1]);
    } else if (call->api_id == API_UNIT_RESEARCH) {
        call_research(call, unit->id, &call->arguments[1]);
    } else if (call->api_id == API_UNIT_SET_MODULE) {
        set_module(call, unit);
    } else {
        script_action_finish(call->vm, call->action, act_at_once(call, unit));
    }
}
