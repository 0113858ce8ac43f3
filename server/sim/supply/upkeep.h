// How the rest of the simulation keeps supply lines up to date. Call these only where World.supply is set.
#pragma once

#include "server/sim/supply/state.h"

// For a world with no units. A new match then scatters its deposits.
void supply_begin(World *world);
void supply_free(Supply *supply);

// A unit that is `placed` stands from the start; a factory's product, once it is at rest.
void supply_add_unit(World *world, Unit *unit, bool placed);
// Call supply_refresh after the last of these.
void supply_remove_unit(World *world, const Unit *unit);
// After a change in a level of technology.
void supply_note_levels(World *world);

// Brings the networks up to date with every change so far, and draws the consequences: sites are told that they are
// cut off, and treaties end. It costs next to nothing if there has been none.
void supply_refresh(World *world);
// In stage 2, after power_supply.
void supply_pay_upkeep(World *world, const Side *side);
// When units have moved, and the sides have looked.
void supply_end_tick(World *world, bool looked);

// After all the rest of the world. A loader makes World.supply.
void supply_archive(World *world, Archive *archive);
