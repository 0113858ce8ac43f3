// Ties the world's actions, by their tokens, to the Action values that scripts await.
#pragma once

#include "server/behaviour/state.h"
#include "server/sim/events.h"

ActionToken pending_open(Runtime *runtime, Pending pending);
// NULL for a token that is not in use. Lasts until the next pending_open.
Pending *pending_find(const Runtime *runtime, ActionToken token);
// Finishes the script's action and frees the token. `product` is the unit that was built, if that was the action.
void pending_close(Runtime *runtime, ActionToken token, ActionResult result, ScriptObject *product);
// Gives the action a new token, so that the end of the old one finishes nothing.
ActionToken pending_detach(Runtime *runtime, ActionToken token);

// Finishes an action of any type, for all that a forged save can have put in its place.
void pending_finish_action(Runtime *runtime, ScriptObject *action, bool success, ScriptObject *product);
