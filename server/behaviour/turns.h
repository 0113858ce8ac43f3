// Who runs when, and on how much fuel.
//
// The army goes first, then formations, then units, so that a command is taken up in the tick in which it is given.
// When the colony's fuel runs out, the next tick begins with whoever was left waiting.
#pragma once

#include "server/behaviour/state.h"

// Gives the colony this tick's fuel.
void turns_refuel(Runtime *runtime);
// Ends the sleeps and the `within`s that are due.
void turns_wake_due(Runtime *runtime);
// A turn for everyone who has something to run.
void turns_run_all(Runtime *runtime);
// One more turn, between ticks and on what is left of the last one's fuel, so that an order loses no tick.
// A referee and a colony can call on one another: if a task of this runtime is running, the instance waits its turn.
void turns_run_now(Runtime *runtime, Instance *instance);
// Sets the alarms anew from the instances.
void turns_rebuild_alarms(Runtime *runtime);
