// Where rare deposits lie.
#pragma once

#include "server/sim/supply/state.h"

// For a new match. It follows from the terrain alone, in time by the number of starts and ore deposits.
void rare_deposits_scatter(World *world);
void rare_deposits_add(World *world, Point place, RareResource resource);

void rare_deposits_archive(World *world, Archive *archive);
