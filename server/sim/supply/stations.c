#include "server/sim/supply/stations.h"

#include "common/base/compare.h"
#include "server/sim/core/energy.h"
#include "server/sim/supply/stores.h"
#include "server/sim/supply/tiling.h"

static BlockSet serving_blocks(const World *world, const Unit *unit) {
    const BlockSet *duties = world->rules.supply.duties;
    return unit->model->figures.blocks &
           (duties[DUTY_SITE] | duties[DUTY_HARBOUR] | duties[DUTY_AIRFIELD] | duties[DUTY_BEACON]);
}

static bool is_station(const World *world, const Unit *unit) {
    return serving_blocks(world, unit) || unit_has(unit, BLOCK_REFINERY) || unit_has(unit, BLOCK_FACTORY) ||
           design_is_base(world, unit->object.colony, unit->object.design);
}

// The kinds of the tile's cells that are within that distance.
static TerrainMask kinds_near(const World *world, TileIndex tile, Point centre, int32_t reach) {
    const Cell first = tile_first_cell(tile);
    unsigned kinds = 0;
    for (int i = 0; i < TILE_CELL_COUNT; i++) {
        const Cell cell = {first.x + i % TILE_CELLS, first.y + i / TILE_CELLS};
        if (cell.x < world->supply->width_m &&
            world_distance_squared(world, centre, cell_centre(cell)) <= square(reach))
            kinds |= 1U << terrain_at(world->terrain, cell.x, cell.y);
    }
    return (TerrainMask)kinds;
}

void station_survey(const World *world, Station *station) {
    g_array_set_size(station->berths[MEDIUM_LAND], 0);
    g_array_set_size(station->berths[MEDIUM_WATER], 0);
    world->supply->needs_layout = true;
    if (!station->standing)
        return;
    const int32_t reach = station->unit->model->figures.radius + length_of(world->rules.supply.reach_m);
    const TileSpan span = tiling_span(world->supply, station->anchor, reach);
    FOR_TILES(tile, world->supply, span) {
        const TerrainMask kinds = kinds_near(world, tile, station->anchor, reach);
        if (kinds & TERRAIN_MASK_LAND)
            g_array_append_val(station->berths[MEDIUM_LAND], tile);
        if (kinds & TERRAIN_MASK_WATER)
            g_array_append_val(station->berths[MEDIUM_WATER], tile);
    }
}

static void set_standing(const World *world, Station *station, bool standing) {
    station->standing = station->is_new = standing;
    station->anchor = standing ? place_of(world, station->unit) : (Point){0};
    station->connection = CONNECTION_NONE;
    station_survey(world, station);
}

static int64_t upkeep_j(const World *world, BlockKind kind) {
    return joules_of(world->rules.supply.blocks[kind].upkeep_mw / TICKS_PER_SECOND);
}

static Station *enrol(World *world, Unit *unit) {
    Owner *owner = &world->supply->owners[unit->object.colony];
    Station *station = g_new0(Station, 1);
    station->unit = unit;
    station->head = station;
    station->serving = serving_blocks(world, unit);
    for (BlockSet rest = station->serving; rest; rest &= rest - 1)
        station->upkeep_j += upkeep_j(world, (BlockKind)__builtin_ctz(rest));
    owner->is_restless = true;
    for (int medium = 0; medium < MEDIUM_AIR; medium++)
        station->berths[medium] = g_array_new(FALSE, FALSE, sizeof(TileIndex));
    g_ptr_array_add(owner->stations, station);
    owner->stations_by_index[unit->index] = station;
    return station;
}

void stations_add(World *world, Unit *unit, bool standing) {
    if (!is_station(world, unit))
        return;
    Station *station = enrol(world, unit);
    station->powered = station->serving;
    set_standing(world, station, standing && body_of(world, &unit->object)->layer == BODY_LAYER_GROUND);
    for (Store store = 0; store < STORE_COUNT && world->supply->owners[unit->object.colony].stations->len == 1; store++)
        stores_shift(station, store, *stores_total_g(&colony_of(world, unit)->status, store));
}

void stations_remove(World *world, const Unit *unit) {
    Owner *owner = &world->supply->owners[unit->object.colony];
    Station *station = g_steal_pointer(&owner->stations_by_index[unit->index]);
    if (!station)
        return;
    for (Store store = 0; store < STORE_COUNT; store++) {
        *stores_total_g(&colony_of(world, unit)->status, store) -= station->stores_g[store];
        world->ledger.mass_out_g += station->stores_g[store];
    }
    g_ptr_array_remove(owner->stations, station);
    world->supply->needs_layout = true;
}

void station_free(void *station) {
    for (int medium = 0; medium < MEDIUM_AIR; medium++)
        g_array_unref(((Station *)station)->berths[medium]);
    g_free(station);
}

// Returns the blocks that are on and paid for.
static BlockSet pay_upkeep(World *world, const Station *station) {
    Unit *unit = station->unit;
    const BlockSet wanted = station->serving & ~unit->switched_off;
    if (!station->standing || station->upkeep_j == 0 ||
        (wanted == station->serving && energy_pay(world, unit, station->upkeep_j)))
        return wanted;
    BlockSet powered = 0;
    for (BlockSet rest = wanted; rest; rest &= rest - 1) {
        const BlockKind kind = (BlockKind)__builtin_ctz(rest);
        if (upkeep_j(world, kind) == 0 || energy_pay(world, unit, upkeep_j(world, kind)))
            powered |= block_set_of(kind);
    }
    return powered;
}

void stations_pay_upkeep(World *world, Colony *colony) {
    FOR_STATIONS(station, &world->supply->owners[colony->number]) {
        const BlockSet powered = pay_upkeep(world, station);
        world->supply->needs_layout |= powered != station->powered;
        station->powered = powered;
    }
}

static bool stands(const World *world, const Station *station, int32_t drift) {
    const Object *object = &station->unit->object;
    const Body *body = body_of(world, object);
    if (object_is_carried(object) || body->layer != BODY_LAYER_GROUND)
        return false;
    if (station->standing)
        return world_distance_squared(world, body->position, station->anchor) <= square(drift);
    return point_is_zero(body_velocity(body)) && !motion_has_order(world->motion, object->body);
}

void stations_follow(World *world) {
    const int32_t drift = length_of(world->rules.supply.drift_m);
    for (size_t i = 0; i < world->colony_count; i++) {
        Owner *owner = &world->supply->owners[i];
        if (!owner->is_restless)
            continue;
        owner->is_restless = false;
        FOR_STATIONS(station, owner) {
            if (stands(world, station, drift) != station->standing)
                set_standing(world, station, !station->standing);
            // A rotor can take off without moving.
            owner->is_restless |= !station->standing || station->unit->model->figures.chassis == CHASSIS_ROTOR;
        }
    }
}

int64_t station_sea_yield_g(const World *world, const Station *station) {
    if (!station_is_site(station))
        return 0;
    const SupplyRules *rules = &world->rules.supply;
    const double own_tps = station_is_coastal(station) ? rules->coast_tps : 0;
    return grams_of(station->best[DUTY_HARBOUR] == SERVICE_WORKING ? rules->harbour_tps : own_tps) +
           station->sea_deposits * grams_of(rules->sea_deposit_tps);
}

static int compare_ages(const void *a, const void *b) {
    return COMPARE((*(Station *const *)a)->unit->id, (*(Station *const *)b)->unit->id);
}

static void station_archive(const World *world, Station *station, Archive *archive) {
    for (Store store = 0; store < STORE_COUNT; store++)
        ARCHIVE_IN(archive, "station.store_g", station->stores_g[store], 0, GREATEST_AMOUNT);
    ARCHIVE_IN(archive, "station.standing", station->standing, 0, 1);
    ARCHIVE_IN(archive, "station.x", station->anchor.x, 0, world->extent.x - 1);
    ARCHIVE_IN(archive, "station.y", station->anchor.y, 0, world->extent.y - 1);
    ARCHIVE(archive, "station.powered", station->powered);
    ARCHIVE_IN(archive, "station.connection", station->connection, CONNECTION_NONE, CONNECTION_WHOLE);
    if (archive_loading(archive))
        station_survey(world, station);
}

static void check_totals(const Owner *owner, Colony *colony, Archive *archive) {
    for (Store store = 0; store < STORE_COUNT && owner->stations->len > 0; store++) {
        int64_t rest_g = *stores_total_g(&colony->status, store);
        FOR_STATIONS(station, owner) {
            rest_g = MAX(-1, rest_g - station->stores_g[store]);
        }
        if (rest_g != 0)
            archive_fail(archive, "a colony's stock is not that of its sites");
    }
}

void stations_archive(World *world, Colony *colony, Archive *archive) {
    Owner *owner = &world->supply->owners[colony->number];
    if (archive_loading(archive)) {
        FOR_UNITS(unit, colony, UNITS_ALIVE) {
            if (is_station(world, unit))
                enrol(world, unit);
        }
        g_ptr_array_sort(owner->stations, compare_ages);
    }
    FOR_STATIONS(station, owner) {
        station_archive(world, station, archive);
    }
    if (archive_loading(archive))
        check_totals(owner, colony, archive);
}
