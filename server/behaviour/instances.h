// The life of an instance: made, given another module, retired.
#pragma once

#include "server/behaviour/state.h"

// Gives the unit the module that its design names. Does nothing if it has an instance already.
Instance *instances_add_unit(Runtime *runtime, ObjectId id, size_t design);
// Gives an instance to every unit of the colony that has none.
void instances_add_existing_units(Runtime *runtime);
// The army, or the scenario.
Instance *instances_add_leader(Runtime *runtime, uint32_t id, const ScriptClass *module);
// With an object that a script has made and will set up, or with NULL for a new one of `module`. NULL at the limit.
Instance *instances_add_formation(Runtime *runtime, const ScriptClass *module, ScriptObject *object, GError **error);

// A module that the game can give to an instance of that level, or NULL.
const ScriptClass *instances_find_module(const ScriptProgram *program, CommandLevel level, const char *name,
                                         GError **error);
void instances_set_module(Runtime *runtime, Instance *instance, const ScriptClass *module);
// Notes what follows from `instance->object`, once that is set or loaded.
void instances_note_object(Runtime *runtime, Instance *instance);
// Notes a living unit's blocks.
void instances_note_blocks(Runtime *runtime, Instance *unit, BlockSet blocks);

// It is destroyed or disbanded: ends all but its handlers.
void instances_retire(Runtime *runtime, Instance *instance);
// Frees a retired one.
void instances_remove(Runtime *runtime, Instance *instance);

// The module of each of the colony's designs. Free the array with g_free.
const ScriptClass **instances_find_design_modules(const World *world, size_t colony, const ScriptProgram *program);
