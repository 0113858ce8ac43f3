#include "server/sim/supply/deposits.h"

#include "server/sim/supply/tiling.h"

enum {
    BEARINGS = 24,
    NEAREST_M = 24, // to a start
    FARTHEST_SEA_M = 160,
    WILD_FROM_M = 140, // ore this far from every start may have a rare deposit in it
    ORE_FOR_EACH_WILD = 2,
};

static TerrainKind kind_at(const World *world, Point point) {
    return terrain_at(world->terrain, cell_of(point).x, cell_of(point).y);
}

static RareDeposit *new_deposit(Supply *supply) {
    RareDeposit *deposit = g_new0(RareDeposit, 1);
    g_ptr_array_add(supply->deposits, deposit);
    supply->needs_layout = true;
    return deposit;
}

void rare_deposits_add(World *world, Point place, RareResource resource) {
    *new_deposit(world->supply) =
        (RareDeposit){place, resource, .at_sea = terrain_mask_has(TERRAIN_MASK_WATER, kind_at(world, place))};
}

static bool is_land_between(const World *world, Point from, Point to) {
    const int32_t steps = MAX(1, point_distance(from, to) / METRE);
    bool is_land = true;
    for (int32_t i = steps; i >= 0 && is_land; i--)
        is_land = terrain_mask_has(TERRAIN_MASK_LAND,
                                   kind_at(world, point_add(from, point_scale(point_sub(to, from), i, steps))));
    return is_land;
}

// Tries the bearings round a start, beginning with `bearing`, so that starts which are alike are served alike.
static bool place_at_distance(World *world, Point start, Angle bearing, int32_t distance_m, RareResource resource,
                              bool at_sea) {
    for (int i = 0; i < BEARINGS; i++) {
        const Point tried =
            point_add(start, point_at_angle((Angle)(bearing + i * FULL_TURN / BEARINGS), distance_m * METRE));
        if (!world_contains(world, tried))
            continue;
        const Point place = tiling_tile_centre(world->supply, tile_of_cell(cell_of(tried)));
        if (at_sea ? terrain_mask_has(TERRAIN_MASK_WATER, kind_at(world, place))
                   : is_land_between(world, start, place)) {
            rare_deposits_add(world, place, resource);
            return true;
        }
    }
    return false;
}

static void place_on_land(World *world, Point start, Angle bearing, int32_t distance_m, RareResource resource) {
    while (distance_m >= NEAREST_M && !place_at_distance(world, start, bearing, distance_m, resource, false))
        distance_m -= TILE_CELLS;
}

// Each start has titanium within the base's territory, quartz beyond it, and a deposit in the nearest water.
static void serve_start(World *world, size_t index) {
    const Point start = terrain_start(world->terrain, index);
    const Angle inwards = point_angle(point_sub(point_scale(world->extent, 1, 2), start));
    const int32_t territory_m = (int32_t)world->rules.supply.territory_m;
    place_on_land(world, start, (Angle)(inwards + FULL_TURN / 4), territory_m * 5 / 8, RESOURCE_TITANIUM);
    place_on_land(world, start, (Angle)(inwards - FULL_TURN / 6), territory_m * 3 / 2, RESOURCE_QUARTZ);
    int32_t distance_m = NEAREST_M;
    while (distance_m <= FARTHEST_SEA_M && !place_at_distance(world, start, inwards, distance_m, RESOURCE_QUARTZ, true))
        distance_m += 2 * TILE_CELLS;
}

static bool is_wild(const World *world, Point place) {
    bool is_far = true;
    for (size_t i = 0; i < terrain_start_count(world->terrain); i++)
        is_far &= world_distance_squared(world, place, terrain_start(world->terrain, i)) >
                  square((int64_t)WILD_FROM_M * METRE);
    return is_far;
}

void rare_deposits_scatter(World *world) {
    static const RareResource WILD[] = {RESOURCE_URANIUM, RESOURCE_TITANIUM, RESOURCE_URANIUM, RESOURCE_QUARTZ};
    for (size_t i = 0; i < terrain_start_count(world->terrain); i++)
        serve_start(world, i);
    size_t wild = 0;
    for (size_t i = 0; i < terrain_deposit_count(world->terrain); i++) {
        // Ore lies on land, so its cells need not be made.
        const Point centre = terrain_deposit(world->terrain, i)->centre;
        if (is_wild(world, centre) && wild++ % ORE_FOR_EACH_WILD == 0)
            *new_deposit(world->supply) =
                (RareDeposit){centre, .resource = WILD[wild / ORE_FOR_EACH_WILD % G_N_ELEMENTS(WILD)]};
    }
}

void rare_deposits_archive(World *world, Archive *archive) {
    Supply *supply = world->supply;
    const size_t count = archive_count(archive, "rare.deposits", supply->deposits->len, G_MAXINT);
    for (size_t i = 0; i < count; i++) {
        RareDeposit *deposit = archive_loading(archive) ? new_deposit(supply) : g_ptr_array_index(supply->deposits, i);
        ARCHIVE_IN(archive, "rare.x", deposit->place.x, 0, world->extent.x - 1);
        ARCHIVE_IN(archive, "rare.y", deposit->place.y, 0, world->extent.y - 1);
        ARCHIVE_IN(archive, "rare.resource", deposit->resource, 0, RESOURCE_COUNT - 1);
        ARCHIVE_IN(archive, "rare.at_sea", deposit->at_sea, 0, 1);
    }
}
