// Running the actions that actions.h starts.
#pragma once

#include "server/sim/core/state.h"

// Stage 2: each action that needs attention steers its unit, and works if it is there.
void tasks_run(World *world, Colony *colony);
// After stage 4: arrivals and failures end the actions that were waiting for them.
void tasks_hear_motion(World *world, const MotionReport *report);

void tasks_archive(World *world, Unit *unit, Archive *archive);
