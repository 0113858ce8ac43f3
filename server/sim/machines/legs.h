// How a machine moves, and what that burns.
#pragma once

#include "server/sim/core/armoury.h"

bool legs_can_walk(const Mech *mech, Way way);
// It needs the fuel for the whole jump.
bool legs_can_jump(const Mech *mech, Way way);
void legs_begin_jump(Mech *mech, Way way);

// These two are for one tick, and fail for want of fuel. The turn is clockwise, and within the platform's rate.
bool legs_walk(World *world, const Mech *mech, Way way);
bool legs_turn(World *world, Mech *mech, double radians);

// Stage 2: carries on every machine's jump, landing or tackle.
void legs_keep_commitments(World *world);
