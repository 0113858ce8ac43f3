#include "server/sim/supply/stores.h"

// Returns what is still to be taken.
static int64_t take(Station *station, Store store, int64_t wanted_g) {
    const int64_t taken_g = MIN(wanted_g, station->stores_g[store]);
    station->stores_g[store] -= taken_g;
    return wanted_g - taken_g;
}

void stores_shift(Station *station, Store store, int64_t mass_g) {
    Station *keeper = station->site ? station->site : station;
    station->head->pooled_g[store] += mass_g;
    if (mass_g >= 0) {
        keeper->stores_g[store] += mass_g;
        return;
    }
    int64_t wanted_g = take(keeper, store, -mass_g);
    for (Station *other = station->head; wanted_g > 0; other = other->next)
        wanted_g = take(other, store, wanted_g);
}

// NULL while the colony has no station; its first will get all that it owns.
static Station *treasury(const Owner *owner) {
    return owner->capital || owner->stations->len == 0 ? owner->capital : station_at(owner, 0);
}

void stores_change(World *world, Colony *colony, const Unit *unit, Store store, int64_t mass_g) {
    *stores_total_g(&colony->status, store) += mass_g;
    if (!world->supply)
        return;
    Station *station = unit ? station_of(world, unit) : treasury(&world->supply->owners[colony->number]);
    if (station)
        stores_shift(station, store, mass_g);
}

void stores_gather_metal(World *world, const Colony *colony) {
    const Owner *owner = &world->supply->owners[colony->number];
    FOR_STATIONS(station, owner) {
        station->stores_g[STORE_METAL] = station->pooled_g[STORE_METAL] = 0;
    }
    if (treasury(owner))
        stores_shift(treasury(owner), STORE_METAL, colony->status.metal_g);
}

ResourceSet stores_resources(const World *world, const Station *station) {
    const Owner *owner = &world->supply->owners[station->unit->object.colony];
    const bool trades = station->head == owner->capital;
    ResourceSet resources = 0;
    for (unsigned kind = 0; kind < RESOURCE_COUNT; kind++) {
        const int32_t traded = trades ? owner->imports[kind] - owner->exports[kind] : 0;
        resources |= (ResourceSet)(station->head->sources[kind] + traded > 0) << kind;
    }
    return resources;
}
