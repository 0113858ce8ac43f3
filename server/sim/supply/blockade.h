// Following units over the tiles: those with a weapon, armour or a shield close the ones that they cover to their
// enemies' supply, and those on a road go faster.
#pragma once

#include "server/sim/supply/state.h"

// When a unit gains a body, and before it loses one. They do nothing for a unit in a hold.
void blockade_add(World *world, const Unit *unit);
void blockade_remove(World *world, const Unit *unit);
// After units have moved.
void blockade_follow(World *world);

// Hulls are counted only on watched tiles. After any more are watched, call blockade_recount before reading covers.
// Returns whether there are.
bool blockade_watch(SupplySheet *sheet, size_t side, const TileMask *tiles);
void blockade_recount(World *world);
