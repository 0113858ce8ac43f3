// Sighted and Lost for single units. The world keeps sight by side, so only units that handle these pay for them.
#pragma once

#include "server/behaviour/state.h"

// Looks out for the units whose turn it is; each has one in every SIGHT_PERIOD_TICKS.
void lookout_tick(Runtime *runtime);
