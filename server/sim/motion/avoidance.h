// How a traveller passes what is ahead of it: by going round, or by queueing.
#pragma once

#include "server/sim/motion/pilot_state.h"

// Lists the bodies near its way, for this and for patience.h.
void avoidance_look_ahead(Pilot *pilot);
// The velocity to keep until it next steers.
Point avoidance_choose_velocity(const Pilot *pilot);
