// Bullets, missiles, mines and flares.
#pragma once

#include "server/sim/core/armoury.h"

// One bullet, or whatever else the weapon in that slot puts into the world. A mine has no use for the direction.
void ordnance_launch(World *world, const Mech *shooter, int slot, Direction direction);
// Moves all of one kind by a tick, and lands their hits.
void ordnance_resolve(World *world, OrdnanceKind kind);
// After the units'.
void ordnance_archive(World *world, Archive *archive);
