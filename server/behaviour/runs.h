// An instance's algorithm, and the interruptions on top of it. Whether the caller may do these is decided elsewhere.
#pragma once

#include "server/behaviour/state.h"

// Ends the algorithm and its interruptions. The unit's actions go on.
void runs_clear(Runtime *runtime, Instance *instance);
// Replaces them with `task`.
Run *runs_start(Runtime *runtime, Instance *instance, ScriptTask *task, Control control);
// Sets them aside for `task`, with the unit's actions. False, leaving the task to the caller, while that algorithm is
// running already.
bool runs_interrupt(Runtime *runtime, Instance *instance, ScriptTask *task, Control control);
// The top one has ended: takes up what it had set aside.
void runs_finish_top(Runtime *runtime, Instance *instance);

// The unit has been sent somewhere by something other than its algorithm. A stock algorithm ends, since it would
// fight the new order; a colony's own sees its action fail, and decides for itself.
void runs_give_way(Runtime *runtime, Instance *unit);
// Ends the actions that the unit's own algorithm began.
void runs_cancel_own_actions(Runtime *runtime, const Instance *unit);

// No algorithm, and for a unit no action.
bool runs_is_idle(const Runtime *runtime, const Instance *instance);
// The top one's, or "".
const char *runs_name(const Instance *instance);
