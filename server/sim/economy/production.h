#pragma once

#include "server/sim/core/state.h"

// Starts the orders that can start, builds, and puts out what is finished.
void production_run(World *world, Colony *colony);
// After the colony's units.
void production_archive(World *world, Colony *colony, Archive *archive);
