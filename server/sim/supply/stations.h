// The life of stations: the units that keep stock or serve the network.
#pragma once

#include "server/sim/supply/state.h"

// Whether a design is that of the colony's base, which is a site with no block for it.
static inline bool design_is_base(const World *world, size_t colony, size_t design) {
    return world->colonies[colony].models[design].design == world->base;
}

// These two do nothing for a unit that is not one. A removed one's stock is lost, and nothing derived may be read until
// supply_refresh.
void stations_add(World *world, Unit *unit, bool standing);
void stations_remove(World *world, const Unit *unit);
void station_free(void *station);

// In stage 2, before the units' work.
void stations_pay_upkeep(World *world, Colony *colony);
// After units have moved: notes those that have come to rest, or left their places.
void stations_follow(World *world);
// Finds the land and water within a standing one's reach.
void station_survey(const World *world, Station *station);

// Of concentrate, each second.
int64_t station_sea_yield_g(const World *world, const Station *station);

void stations_archive(World *world, Colony *colony, Archive *archive);
