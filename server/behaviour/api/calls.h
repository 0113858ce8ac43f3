// What the natives of several owners have in common.
#pragma once

#include "server/behaviour/state.h"
#include "server/sim/knowledge.h"

enum {
    MOVE_FUEL = 30,               // for each unit that one call moves
    FRUITLESS_SEARCH_FUEL = 2000, // for room to put a unit
};

// Makes the call's result an empty list, and adds to it. Each item costs 1 fuel.
void call_begin_list(ScriptCall *call);
void call_push(ScriptCall *call, ScriptValue item);
// These give a list of what the ids name.
void call_return_handles(ScriptCall *call, const GArray *ids);
void call_return_units(ScriptCall *call, const GArray *ids);
void call_return_text(ScriptCall *call, const char *text);

void sort_ids(GArray *ids);
// Appends the ids of what is in the unit's sight, and charges for looking.
void call_look_around(ScriptCall *call, const Unit *unit, ContactKind kind, GArray *ids);

// The design that a string names; or -1, after a fault.
int32_t call_find_design(ScriptCall *call, size_t colony, const ScriptValue *name);
// The names in the production queue: all of it for factory 0, otherwise that unit's share.
void call_return_queue(ScriptCall *call, ObjectId factory);
// These two end the call's action when the order ends. `unit` is 0 for the colony's first free block.
void call_produce(ScriptCall *call, ObjectId unit, const ScriptValue *design);
void call_research(ScriptCall *call, ObjectId unit, const ScriptValue *tech);

// In scenario_calls.c: these two take the call's arguments after the first.
void call_set_metal(const ScriptCall *call, size_t colony);
void call_set_level(const ScriptCall *call, size_t colony);
// In unit_readings.c: as unit_reading_call, of a unit that the first argument does not name.
void unit_reading_of(ScriptCall *call, ObjectId id);

// Gives a unit an action for the running task, which must be allowed to.
void command_unit(Runtime *runtime, Instance *unit, Action action, Pending pending);
// Notes that the running task has taken over the unit's movement.
void take_over_unit(Runtime *runtime, Instance *unit);
