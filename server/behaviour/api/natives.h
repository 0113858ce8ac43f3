// The game's API, bound to the world. Each function serves the entries of game_api.def that have one owner.
#pragma once

#include "common/script/vm/vm.h"

void global_call(ScriptCall *call);
void contact_call(ScriptCall *call); // wrecks too
void deposit_call(ScriptCall *call);
void unit_reading_call(ScriptCall *call);
void unit_action_call(ScriptCall *call);
// For the entries that chips need, gives their function; otherwise NULL.
ScriptNative chip_native(size_t api_id);
// Likewise, for those of supply lines that are not actions.
ScriptNative supply_native(size_t api_id);
void formation_call(ScriptCall *call);
void army_call(ScriptCall *call);
void scenario_call(ScriptCall *call);
void referee_call(ScriptCall *call); // those of Scenario that need a mission
void ground_call(ScriptCall *call);  // of those, the ones about lines and rectangles of cells
void party_call(ScriptCall *call);
void actor_call(ScriptCall *call);
