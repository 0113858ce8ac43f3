// One owner's networks: which of its sites share their stock, which deposits count, and whose capitals it reaches.
#pragma once

#include "server/sim/supply/state.h"

// From the layout and the owner's patches, in time by the number of pieces and stations. Returns whether they may have
// changed.
bool network_link(World *world, const Colony *colony);

bool network_counts_deposit(const World *world, const RareDeposit *deposit);
// After the patch's joins have changed.
void network_rewire(Wiring *wiring, const Patch *patch);
