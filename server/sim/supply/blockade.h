// Following units over the tiles: those with a weapon, armour or a shield close the ones that they cover to their
// enemies' supply, and those on a road go faster.
#pragma once

#include "server/sim/supply/state.h"

// For a unit that is new to the world, or to a world being loaded.
void blockade_add(World *world, const Unit *unit);
void blockade_remove(World *world, const Unit *unit);
// After units have moved.
void blockade_follow(World *world);
