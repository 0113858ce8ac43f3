// Readings of a unit, by where they come from: its instance, its design's figures, its state, or its surroundings.
// Each reader returns false for an entry that is not its own.
#include "server/behaviour/api/calls.h"
#include "server/behaviour/api/natives.h"
#include "server/behaviour/roster.h"
#include "server/behaviour/runs.h"
#include "server/behaviour/values.h"
#include "server/sim/diplomacy.h"

static const char *design_name(const Runtime *runtime, const Unit *unit, ObjectId id) {
    if (unit)
        return world_design(runtime->world, unit_colony(unit), unit_design(unit))->name;
    const int32_t design = remains_find(runtime->remains, id).design;
    return design == NO_DESIGN ? "" : world_design(runtime->world, runtime->colony, (size_t)design)->name;
}

static Point position_of(const Runtime *runtime, const Unit *unit, ObjectId id) {
    return unit ? unit_position(runtime->world, unit) : remains_find(runtime->remains, id).position;
}

// What a dead unit has too.
static bool read_identity(ScriptCall *call, const Unit *unit, ObjectId id) {
    const Runtime *runtime = call->context;
    switch (call->api_id) {
    case API_UNIT_ID:
        call->result->integer = id;
        return true;
    case API_UNIT_ALIVE:
        call->result->integer = unit != NULL;
        return true;
    case API_UNIT_POSITION:
        values_set_point(call->result, position_of(runtime, unit, id));
        return true;
    case API_UNIT_DISTANCE_TO:
        call->result->number = values_distance(runtime, position_of(runtime, unit, id), &call->arguments[1]);
        return true;
    case API_UNIT_DESIGN:
        call_return_text(call, design_name(runtime, unit, id));
        return true;
    case API_UNIT_MODULE_NAME: {
        const Instance *own = roster_find(runtime, LEVEL_UNIT, id);
        call_return_text(call, own ? own->module->name : "");
        return true;
    }
    case API_UNIT_RUNNING:
        call_return_text(call, runs_name(roster_find(runtime, LEVEL_UNIT, id)));
        return true;
    default:
        return false;
    }
}

static bool read_figures(ScriptCall *call, const Figures *figures) {
    ScriptValue *result = call->result;
    switch (call->api_id) {
    case API_UNIT_RADIUS:
        result->number = in_metres(figures->radius);
        return true;
    case API_UNIT_MAX_ARMOUR:
        result->number = in_megajoules(figures->armour_j);
        return true;
    case API_UNIT_MAX_SHIELD:
        result->number = in_megajoules(figures->shield_j);
        return true;
    case API_UNIT_MAX_ENERGY:
        result->number = in_megajoules(figures->energy_j);
        return true;
    case API_UNIT_OUTPUT:
        result->number = in_megajoules(figures->output_j * TICKS_PER_SECOND);
        return true;
    case API_UNIT_MAX_CARGO:
        result->number = in_tonnes(figures->hold_g);
        return true;
    case API_UNIT_ARMED:
        result->integer = figures->weapon_count > 0;
        return true;
    case API_UNIT_RANGE:
        result->number = in_metres(figures->range);
        return true;
    case API_UNIT_HAS:
        result->integer = block_set_has(figures->blocks, (BlockKind)call->arguments[1].integer);
        return true;
    default:
        return false;
    }
}

// False and nil for an ally's unit.
static bool read_command(ScriptCall *call, ObjectId id) {
    const Runtime *runtime = call->context;
    const int32_t entry = call->api_id;
    if (entry != API_UNIT_IDLE && entry != API_UNIT_UNDER_ORDERS && entry != API_UNIT_COMMANDED &&
        entry != API_UNIT_MANUAL && entry != API_UNIT_FORMATION)
        return false;
    const Instance *unit = roster_find(runtime, LEVEL_UNIT, id);
    if (!unit)
        return true;
    if (entry == API_UNIT_FORMATION) {
        const Instance *formation = roster_find(runtime, LEVEL_FORMATION, unit->formation);
        call->result->object = formation ? formation->object : NULL;
    } else if (entry == API_UNIT_UNDER_ORDERS) {
        const Run *run = instance_main_run(unit);
        call->result->integer = run && run->control != CONTROL_MODULE;
    } else if (entry == API_UNIT_IDLE) {
        call->result->integer = runs_is_idle(runtime, unit);
    } else {
        call->result->integer = entry == API_UNIT_MANUAL ? unit->manual : unit->commanded;
    }
    return true;
}

static bool can_target(const Runtime *runtime, const Unit *unit, ObjectId enemy) {
    const BlockSet weapons = unit_figures(unit)->blocks & BLOCK_SET_WEAPONS;
    Contact contact;
    if (weapons == 0 || !world_contact(runtime->world, runtime->side, enemy, &contact) ||
        (contact.kind == CONTACT_ENEMY && world_at_peace(runtime->world, runtime->colony, contact.colony)))
        return false;
    return weapons != block_set_of(BLOCK_DISCHARGER) || !contact.flying || unit_figures(unit)->chassis == CHASSIS_ROTOR;
}

static void list_allies(ScriptCall *call, const Unit *unit, GArray *ids) {
    const Runtime *runtime = call->context;
    const UnitStatus status = unit_status(runtime->world, unit);
    world_units_near(runtime->world, runtime->side, status.position, status.sight, ids);
    call->fuel += status.sight / (2 * METRE) + (int64_t)ids->len;
    for (guint i = 0; i < ids->len; i++)
        if (g_array_index(ids, ObjectId, i) == unit_id(unit))
            g_array_remove_index(ids, i);
}

// These are empty for a dead unit.
static bool read_lists(ScriptCall *call, const Unit *unit) {
    const Runtime *runtime = call->context;
    switch (call->api_id) {
    case API_UNIT_ENEMIES:
    case API_UNIT_WRECKS:
        g_array_set_size(runtime->found, 0);
        if (unit)
            call_look_around(call, unit, call->api_id == API_UNIT_WRECKS ? CONTACT_WRECK : CONTACT_ENEMY,
                             runtime->found);
        call_return_handles(call, runtime->found);
        return true;
    case API_UNIT_ALLIES:
        g_array_set_size(runtime->found, 0);
        if (unit)
            list_allies(call, unit, runtime->found);
        call_return_units(call, runtime->found);
        return true;
    case API_UNIT_QUEUE:
        if (unit)
            call_return_queue(call, unit_id(unit));
        else
            call_begin_list(call);
        return true;
    default:
        return false;
    }
}

static void find_nearest(ScriptCall *call, const Unit *unit, BlockKind kind) {
    Runtime *runtime = call->context;
    call->fuel += runtime->units_with[kind]->len;
    const bool serves_itself = kind == BLOCK_REFINERY && block_set_has(unit_figures(unit)->blocks, kind);
    const Unit *nearest = serves_itself ? unit : world_nearest_with(runtime->world, unit, kind);
    call->result->object = nearest ? values_unit(runtime, unit_id(nearest)) : NULL;
}

static bool read_surroundings(ScriptCall *call, const Unit *unit) {
    const Runtime *runtime = call->context;
    switch (call->api_id) {
    case API_UNIT_CAN_TARGET:
        call->result->integer = can_target(runtime, unit, values_id(call->arguments[1].handle));
        return true;
    case API_UNIT_CAN_HIT:
        call->result->integer = unit_can_hit(runtime->world, unit, values_id(call->arguments[1].handle));
        return true;
    case API_UNIT_NEAREST_REFINERY:
        find_nearest(call, unit, BLOCK_REFINERY);
        return true;
    case API_UNIT_NEAREST_REACTOR:
        find_nearest(call, unit, BLOCK_REACTOR);
        return true;
    default:
        return false;
    }
}

static double energy_per_metre(const Figures *figures, const UnitStatus *status) {
    const double mass_g = (double)status->mass_g;
    const double upkeep_j = figures->holding_j_per_g * mass_g + (double)(figures->radar_j + figures->analyser_j);
    const double ticks_a_metre = status->speed > 0 ? (double)METRE / status->speed : 0;
    return (figures->moving_j_per_g * mass_g + upkeep_j * ticks_a_metre) / MEGAJOULE;
}

static void read_state(ScriptCall *call, const Unit *unit) {
    Runtime *runtime = call->context;
    const UnitStatus status = unit_status(runtime->world, unit);
    ScriptValue *result = call->result;
    switch (call->api_id) {
    case API_UNIT_VELOCITY:
        values_set_velocity(result, status.velocity);
        break;
    case API_UNIT_HEADING:
        result->number = (int16_t)status.heading * (2 * G_PI / FULL_TURN);
        break;
    case API_UNIT_MASS:
        result->number = in_tonnes(status.mass_g);
        break;
    case API_UNIT_ARMOUR:
        result->number = in_megajoules(status.armour_j);
        break;
    case API_UNIT_SHIELD:
        result->number = in_megajoules(status.shield_j);
        break;
    case API_UNIT_ENERGY:
        result->number = in_megajoules(status.energy_j);
        break;
    case API_UNIT_ENERGY_PER_METRE:
        result->number = energy_per_metre(unit_figures(unit), &status);
        break;
    case API_UNIT_CARGO:
        result->number = in_tonnes(status.cargo_g);
        break;
    case API_UNIT_CARRIER:
        result->object = values_unit(runtime, status.carrier);
        break;
    case API_UNIT_SPEED:
        result->number = in_metres((int64_t)status.speed * TICKS_PER_SECOND);
        break;
    case API_UNIT_SIGHT:
        result->number = in_metres(status.sight);
        break;
    case API_UNIT_FLYING:
        result->integer = status.place == UNIT_IN_AIR;
        break;
    case API_UNIT_RELOAD_LEFT:
        result->number = in_seconds(unit_reload_ticks(unit));
        break;
    case API_UNIT_NEAREST_ENEMY:
        call->fuel += status.sight / (2 * METRE);
        result->handle = world_nearest_enemy(runtime->world, runtime->side, status.position, status.sight);
        break;
    default:
        g_assert_not_reached();
    }
}

void unit_reading_call(ScriptCall *call) {
    unit_reading_of(call, values_unit_id(call->arguments));
}

void unit_reading_of(ScriptCall *call, ObjectId id) {
    const Runtime *runtime = call->context;
    const Unit *unit = world_unit(runtime->world, runtime->side, id);
    if (read_identity(call, unit, id) || read_lists(call, unit) || !unit)
        return;
    if (!read_figures(call, unit_figures(unit)) && !read_command(call, id) && !read_surroundings(call, unit))
        read_state(call, unit);
}
