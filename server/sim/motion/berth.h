// Those that must come within range of one thing spread round it, instead of pressing on its near side.
#pragma once

#include "server/sim/motion/pilot_state.h"

// If the place at which it would come into range is taken, turns its aim towards the nearest that is free.
void berth_adjust_aim(const Pilot *pilot);
