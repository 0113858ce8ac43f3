// Metal, concentrate and scrap. ColonyStatus has the totals. Without supply lines all of it is open to every unit; with
// them each station keeps a part, which is open to its network.
#pragma once

#include "server/sim/supply/state.h"

static inline int64_t *stores_total_g(ColonyStatus *status, Store store) {
    if (store == STORE_METAL)
        return &status->metal_g;
    return store == STORE_CONCENTRATE ? &status->concentrate_g : &status->scrap_g;
}

// What is open to a refinery or a factory.
static inline int64_t stores_open_g(World *world, const Unit *unit, Store store) {
    const int64_t total_g = *stores_total_g(&colony_of(world, unit)->status, store);
    return total_g > 0 && world->supply ? station_of(world, unit)->head->pooled_g[store] : total_g;
}

// Adds to the store of the station's site, or takes, for a negative mass, from that and then from the rest of its
// network, which must have enough. The colony's total is the caller's to change.
void stores_shift(Station *station, Store store, int64_t mass_g);

// The same for a refinery or a factory, and the total too. With no `unit`, it is at the colony's capital.
void stores_change(World *world, Colony *colony, const Unit *unit, Store store, int64_t mass_g);
// Puts all the colony's metal at its capital.
void stores_gather_metal(World *world, const Colony *colony);

// What the station's network has, treaties included.
ResourceSet stores_resources(const World *world, const Station *station);
