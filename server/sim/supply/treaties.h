// Keeping treaties: their payments, and their end when they can no longer be kept.
#pragma once

#include "server/sim/supply/state.h"

bool treaties_have_route(const Supply *supply, size_t colony, size_t other);
// How many more sources of a resource the colony could export: those of its capital's network that it does not yet.
int32_t treaties_spare_sources(const Supply *supply, size_t colony, RareResource resource);

// An alert for the colony's player, and an event for its programs, about its dealings with the other.
void treaties_tell(World *world, size_t colony, size_t other, AlertKind kind);
// Takes the one at that index off the list, and tells its parties if it was in force.
void treaties_end(World *world, guint index);

// Works out what each owner imports and exports.
void treaties_tally(World *world);
// Ends those that have lost their route or their source, the newest first.
void treaties_enforce(World *world);
// A second's payments. One that cannot be made ends its treaty.
void treaties_pay(World *world);

void treaties_archive(World *world, Archive *archive);
