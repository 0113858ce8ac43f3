// Each owner's connected pieces of road, water and sky within a sheet, and what they are joined to.
#pragma once

#include "server/sim/supply/state.h"

// Works the stale patches out again. An owner needs linking only if that changes their pieces' number or joins, which a
// ship that moves in open water does not.
void patches_refresh(World *world);
