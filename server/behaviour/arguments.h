// From the arguments of a player's order to those of an algorithm.
#pragma once

#include "server/behaviour/state.h"

// Whether they fit its parameters, and name only what the side knows of.
bool arguments_check(const Runtime *runtime, const ScriptFunction *algorithm, const Order *order, GError **error);
// Of a checked order. `values` starts as zeros.
void arguments_convert(Runtime *runtime, const ScriptFunction *algorithm, const Order *order, ScriptValue *values);
