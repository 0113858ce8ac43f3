// Scripts' values in a few words, for a debugger. The texts are the caller's to free.
#pragma once

#include "common/script/vm/inspect.h"
#include "server/behaviour/state.h"

// "(50.2, 25.8)", "Miner 7", "[1, 2, 3]"
char *describe_value(const Runtime *runtime, ScriptItem item);
// "to: (50.2, 25.8), range: 3", from an array of ScriptItem. The running instance is left out as a receiver.
char *describe_arguments(const Runtime *runtime, const GArray *items);
// "Miner 7" for a unit, by its design; for another instance, by its module.
char *describe_instance(const Runtime *runtime, const ScriptObject *instance);

// Where on the map the value is. False if it is nowhere.
bool locate_value(const Runtime *runtime, ScriptItem item, Point *point);
