#include "server/sim/supply/works.h"

#include "server/sim/supply/stores.h"
#include "server/sim/supply/tiling.h"

bool works_know(const Colony *colony, Needs needs) {
    return needs.techs == 0 || (needs.techs & ~techs_known(&colony->status.levels)) == 0;
}

Needs works_needs_of(const World *world, const Figures *product) {
    return supply_needs_of(&world->rules.supply, product->chassis, product->blocks);
}

static const Station *slipway(const World *world, const Unit *factory) {
    const Station *own = station_of(world, factory);
    const Point wanted = factory->has_rally ? factory->rally : place_of(world, factory);
    const Station *nearest = station_is_coastal(own) ? own : NULL;
    int64_t least = INT64_MAX;
    for (const Station *station = own->head; station; station = station->next) {
        const int64_t distance = world_distance_squared(world, station->anchor, wanted);
        if (station->services[DUTY_HARBOUR] == SERVICE_WORKING && distance < least) {
            nearest = station;
            least = distance;
        }
    }
    return nearest;
}

bool works_can_supply(const World *world, const Unit *factory, const Figures *product) {
    const ResourceSet needed = works_needs_of(world, product).resources;
    return (needed & ~stores_resources(world, station_of(world, factory))) == 0 &&
           (product->chassis != CHASSIS_BOAT || slipway(world, factory));
}

bool works_can_supply_any(const World *world, const Colony *colony, const Figures *product) {
    FOR_UNITS(factory, colony, BLOCK_FACTORY) {
        if (works_can_supply(world, factory, product))
            return true;
    }
    return false;
}

bool works_launch(const World *world, const Unit *factory, BodySpec *spec) {
    const Station *host = slipway(world, factory);
    if (!host)
        return false;
    spec->position = host->anchor;
    const int32_t reach =
        host->unit->model->figures.radius + 2 * length_of(world->rules.supply.reach_m) + 3 * spec->radius;
    return motion_find_room(world->motion, spec, reach, &spec->position);
}

Station *works_site_to_pave_from(const World *world, const Unit *grader, const RoadRules *road) {
    Station *nearest = NULL;
    int64_t least = INT64_MAX;
    FOR_STATIONS(station, &world->supply->owners[grader->object.colony]) {
        const int64_t distance = world_distance_squared(world, station->anchor, place_of(world, grader));
        if (station_is_site(station) && distance < least &&
            station->head->pooled_g[STORE_METAL] >= grams_of(road->metal_t) &&
            (road->needs.resources & ~stores_resources(world, station)) == 0) {
            nearest = station;
            least = distance;
        }
    }
    return nearest;
}
