// What chips need: a machine's orders and sensors, which any unit has.
#include "server/behaviour/api/calls.h"
#include "server/behaviour/api/natives.h"
#include "server/behaviour/authority.h"
#include "server/behaviour/pending.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/timers.h"
#include "server/behaviour/values.h"
#include "server/sim/machines.h"

enum { ARM_BOTH = MAIN_WEAPON_SLOTS };

// "B3", as world_run_chip numbers it; 0 for any other text.
static int32_t chip_named(const char *name) {
    const bool fits =
        name[0] >= 'A' && name[0] < 'A' + MAX_GRID_SIDE && name[1] >= '1' && name[1] < '1' + MAX_GRID_SIDE;
    return fits && name[2] == '\0' ? 1 + (name[1] - '1') * MAX_GRID_SIDE + name[0] - 'A' : 0;
}

static void chip_call(ScriptCall *call) {
    Runtime *runtime = call->context;
    const int32_t ticks = world_run_chip(runtime->world, runtime->colony, values_unit_id(call->arguments),
                                         chip_named(script_string_text(call->arguments[1].object)));
    timers_add(runtime->sleeps, (Timer){.tick = world_now(runtime->world) + ticks, .action = call->action});
}

static Action read_manoeuvre(const ScriptCall *call, const World *world, const Unit *unit) {
    const ScriptValue *given = call->arguments + 1;
    switch (call->api_id) {
    case API_CHIP_WALK:
        return unit_manoeuvre(world, unit, MANOEUVRE_WALK, (Way)given[0].integer, given[1].integer);
    case API_CHIP_LEAP:
        return unit_manoeuvre(world, unit, MANOEUVRE_JUMP, (Way)given->integer, 0);
    case API_CHIP_TURN_LEFT:
        return unit_manoeuvre(world, unit, MANOEUVRE_TURN, WAY_LEFT, given->integer);
    case API_CHIP_TURN_RIGHT:
        return unit_manoeuvre(world, unit, MANOEUVRE_TURN, WAY_RIGHT, given->integer);
    default:
        return unit_manoeuvre(world, unit, MANOEUVRE_HALT, WAY_FORWARD, 0);
    }
}

static void chip_movement_call(ScriptCall *call) {
    Runtime *runtime = call->context;
    const ObjectId id = values_unit_id(call->arguments);
    const Unit *unit = world_unit(runtime->world, runtime->side, id);
    Instance *instance = roster_find(runtime, LEVEL_UNIT, id);
    if (!unit || !authority_allows(runtime, instance, COMMAND_MOVEMENT)) {
        pending_finish_action(runtime, call->action, false, NULL);
        return;
    }
    if (call->api_id == API_CHIP_HALT)
        world_cease_fire(runtime->world, runtime->colony, id);
    take_over_unit(runtime, instance);
    command_unit(runtime, instance, read_manoeuvre(call, runtime->world, unit), (Pending){.action = call->action});
}

static int slot_of_sub_weapon(int64_t number) {
    return number >= 1 && number <= SUB_WEAPON_SLOTS ? SLOT_FIRST_SUB_WEAPON + (int)number - 1 : -1;
}

static bool arm_has_slot(int64_t arm, int slot) {
    return arm == slot || arm == ARM_BOTH;
}

static void chip_weapon_call(ScriptCall *call) {
    Runtime *runtime = call->context;
    const ObjectId id = values_unit_id(call->arguments);
    const ScriptValue *given = call->arguments + 1;
    const bool allowed = authority_allows(runtime, roster_find(runtime, LEVEL_UNIT, id), COMMAND_WEAPONS);
    bool fires = false;
    if (allowed && call->api_id == API_CHIP_FIRE_SUB)
        fires =
            world_fire_sub(runtime->world, runtime->colony, id, slot_of_sub_weapon(given[0].integer), given[1].integer);
    for (int slot = 0; allowed && call->api_id == API_CHIP_FIRE_MAIN && slot < MAIN_WEAPON_SLOTS; slot++) {
        if (arm_has_slot(given[0].integer, slot))
            fires |= world_fire_main(runtime->world, runtime->colony, id, slot, given[1].integer);
    }
    call->result->integer = fires;
}

static void chip_fan_call(ScriptCall *call) {
    const Runtime *runtime = call->context;
    const Unit *unit = world_unit(runtime->world, runtime->side, values_unit_id(call->arguments));
    const ScriptValue *given = call->arguments + 1;
    const int32_t reach = MIN(values_length(&given[2]), MACHINE_RADAR_REACH);
    const Sense sense = (Sense)(call->api_id - API_CHIP_ENEMY_IN);
    call->fuel += reach / (sense == SENSE_OBSTACLE ? METRE : 4 * METRE);
    call->result->integer = unit && unit_senses(runtime->world, unit, sense, given[0].number, given[1].number, reach);
}

static int64_t percent(int64_t amount, int64_t capacity) {
    return capacity > 0 ? (100 * amount + capacity - 1) / capacity : 0;
}

// A unit that is not a machine has as many shots as its energy pays for.
static int64_t ammunition(const ScriptCall *call, const World *world, const Unit *unit) {
    const int64_t which = call->arguments[1].integer;
    const bool is_main = call->api_id == API_CHIP_MAIN_AMMUNITION;
    const Figures *figures = unit_figures(unit);
    MachineStatus machine;
    if (!unit_machine_status(world, unit, &machine))
        return is_main && figures->weapon_count > 0 ? unit_status(world, unit).energy_j / figures->weapons->power_j : 0;
    int64_t total = 0;
    for (int slot = 0; slot < WEAPON_SLOTS; slot++) {
        if (is_main ? slot < MAIN_WEAPON_SLOTS && arm_has_slot(which, slot) : slot == slot_of_sub_weapon(which))
            total += machine.ammunition[slot];
    }
    return total;
}

static void chip_reading_call(ScriptCall *call) {
    const Runtime *runtime = call->context;
    const World *world = runtime->world;
    const Unit *unit = world_unit(world, runtime->side, values_unit_id(call->arguments));
    if (!unit)
        call->result->integer = 0;
    else if (call->api_id == API_CHIP_ACTING)
        call->result->integer = unit_is_acting(world, unit);
    else if (call->api_id == API_CHIP_ARMOUR_PERCENT)
        call->result->integer = percent(unit_status(world, unit).armour_j, unit_figures(unit)->armour_j);
    else if (call->api_id == API_CHIP_ENERGY_PERCENT)
        call->result->integer = percent(unit_status(world, unit).energy_j, unit_figures(unit)->energy_j);
    else
        call->result->integer = ammunition(call, world, unit);
}

ScriptNative chip_native(size_t api_id) {
    if (api_id <= API_CHIP || api_id > API_CHIP_SUB_AMMUNITION)
        return api_id == API_CHIP ? chip_call : NULL;
    if (api_id <= API_CHIP_HALT)
        return chip_movement_call;
    if (api_id <= API_CHIP_FIRE_SUB)
        return chip_weapon_call;
    return api_id <= API_CHIP_HAZARD_IN ? chip_fan_call : chip_reading_call;
}
