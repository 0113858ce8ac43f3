// Machines' weapons. world_fire_main and its kin are here too.
#pragma once

#include "server/sim/core/state.h"

// Stage 1: fires what the logic asked for, and then resolves bullets, missiles, lasers and blows, mines and flares.
void gunnery_resolve(World *world);
