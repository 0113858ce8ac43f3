#pragma once

#include "server/sim/core/state.h"

// Whether the unit's hold has concentrate or a wreck.
bool refining_has_feed(const Unit *carrier);
// Passes up to `limit_g` of a hold's concentrate, and then of its wrecks, to the colony's refineries. Returns how much.
int64_t refining_deliver(World *world, Unit *carrier, const Unit *refinery, int64_t limit_g);

// Each refinery draws on its own hold, and turns the colony's scrap, and then its concentrate, into metal.
void refining_run(World *world, Colony *colony);
