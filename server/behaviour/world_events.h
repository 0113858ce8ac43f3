// From what happened in the world to what programs are told.
#pragma once

#include "server/behaviour/state.h"

// Takes the colony's events, ends the actions that they end, and queues the rest for handlers.
void world_events_dispatch(Runtime *runtime);
