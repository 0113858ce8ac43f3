// What follows from where stations stand: sites, capitals, territory, which site serves what, which harbours work, and
// the terminals by which all that is joined to roads and water.
#pragma once

#include "server/sim/supply/state.h"

// Takes time by the number of stations, and marks as stale only the sheets that come out differently.
void layout_refresh(World *world);

// The nearest site within the territory's radius of the point, among those colonies'; of two, the older. Or NULL.
Station *layout_site_near(const World *world, Point point, ColonySet colonies);
