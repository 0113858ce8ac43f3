#include "server/sim/supply.h"

#include "server/sim/lifecycle/holds.h"
#include "server/sim/lifecycle/units.h"
#include "server/sim/supply/deposits.h"
#include "server/sim/supply/layout.h"
#include "server/sim/supply/network.h"
#include "server/sim/supply/roads.h"
#include "server/sim/supply/stations.h"
#include "server/sim/supply/stores.h"
#include "server/sim/supply/tiling.h"
#include "server/sim/supply/upkeep.h"
#include "server/sim/supply/works.h"

bool world_has_supply_lines(const World *world) {
    return world->supply != NULL;
}

static bool harbour_is_idle(const Station *site) {
    return site->best[DUTY_HARBOUR] != SERVICE_ABSENT && site->best[DUTY_HARBOUR] != SERVICE_WORKING;
}

// From the owner's own affairs alone: whether anything is really in the way is never asked.
static uint32_t possible_causes(const World *world, const Owner *owner, const Station *site) {
    if (site->connection == CONNECTION_WHOLE)
        return 0;
    const bool has_harbours = site->land_head->reaches_harbour && owner->capital->reaches_harbour;
    const bool is_by_sea = station_is_coastal(site) || site->harbour || site->land_head->reaches_harbour ||
                           owner->capital->reaches_harbour;
    uint32_t causes = site->connection == CONNECTION_NONE ? CAUSE_NO_ROAD : 0;
    causes |= hostile_sides(world, site->unit->side) ? CAUSE_BLOCKADE | CAUSE_ENEMY_TERRITORY : 0;
    causes |= is_by_sea && !has_harbours ? CAUSE_NO_HARBOUR : 0;
    causes |= is_by_sea && (harbour_is_idle(site) || harbour_is_idle(owner->capital)) ? CAUSE_HARBOUR_IDLE : 0;
    causes |= has_harbours ? CAUSE_UNEXPLORED_WATER : 0;
    causes |= is_by_sea && owner->water_rights != TERRAIN_MASK_WATER ? CAUSE_NO_WATER_RIGHTS : 0;
    return causes;
}

static StationStatus status_of(const World *world, const Station *station) {
    const Owner *owner = &world->supply->owners[station->unit->object.colony];
    const bool is_site = station_is_site(station);
    const Service *services = is_site ? station->best : station->services;
    const Station *harbour = is_site ? station->harbour : station;
    StationStatus status = {
        .id = station->unit->id,
        .place = station->standing ? station->anchor : place_of(world, station->unit),
        .standing = station->standing,
        .is_site = is_site,
        .is_capital = station == owner->capital,
        .coastal = station_is_coastal(station),
        .metal_g = station->head->pooled_g[STORE_METAL],
        .concentrate_g = station->head->pooled_g[STORE_CONCENTRATE],
        .resources = stores_resources(world, station),
        .sea_yield_g = station_sea_yield_g(world, station),
        .harbour = services[DUTY_HARBOUR],
        .airfield = services[DUTY_AIRFIELD],
        .beacon = services[DUTY_BEACON],
        .harbour_unit = services[DUTY_HARBOUR] != SERVICE_ABSENT ? harbour->unit->id : 0,
    };
    for (unsigned kind = 0; kind < RESOURCE_COUNT; kind++)
        status.sources |= (ResourceSet)(station->head->sources[kind] > 0) << kind;
    if (station->site) {
        status.site = station->site->unit->id;
        status.network = station->head->unit->id;
        status.land_network = station->site->land_head->unit->id;
        status.connection = station->site->connection;
        status.causes = possible_causes(world, owner, station->site);
    }
    return status;
}

size_t world_station_count(const World *world, size_t colony) {
    return world->supply ? world->supply->owners[colony].stations->len : 0;
}

StationStatus world_station_at(const World *world, size_t colony, size_t index) {
    return status_of(world, station_at(&world->supply->owners[colony], (guint)index));
}

bool world_station(const World *world, size_t colony, ObjectId unit, StationStatus *status) {
    const Unit *found = world->supply ? colony_unit(world, colony, unit) : NULL;
    const Station *station = found ? station_of(world, found) : NULL;
    if (station)
        *status = status_of(world, station);
    return station != NULL;
}

bool world_contact_is_site(const World *world, const Contact *contact) {
    return world->supply && contact->kind == CONTACT_ENEMY && !contact->flying && point_is_zero(contact->velocity) &&
           ((contact->blocks & world->rules.supply.duties[DUTY_SITE]) ||
            design_is_base(world, contact->colony, contact->design));
}

TerrainMask world_water_rights(const World *world, size_t colony) {
    return world->supply ? world->supply->owners[colony].water_rights : 0;
}

bool world_can_supply(const World *world, size_t colony, size_t design) {
    const Colony *builder = &world->colonies[colony];
    const Figures *product = &builder->models[design].figures;
    return !world->supply ||
           (works_know(builder, works_needs_of(world, product)) && works_can_supply_any(world, builder, product));
}

size_t world_rare_deposit_count(const World *world) {
    return world->supply ? world->supply->deposits->len : 0;
}

bool world_rare_deposit(const World *world, size_t colony, size_t index, KnownRareDeposit *known) {
    const RareDeposit *deposit = g_ptr_array_index(world->supply->deposits, index);
    const Unit *site = deposit->site ? deposit->site->unit : NULL;
    const bool is_own = site && (colony == ALL_SEEING || site->object.colony == colony);
    if (!is_own && colony != ALL_SEEING && world_last_seen(world, world->colonies[colony].side, deposit->place) < 0)
        return false;
    *known = (KnownRareDeposit){deposit->place, deposit->resource, deposit->at_sea, .colony = -1};
    if (is_own) {
        known->colony = site->object.colony;
        known->site = site->id;
        known->joined = deposit->joined;
        known->counts = network_counts_deposit(world, deposit);
    }
    return true;
}

// Who gets a sold unit's worth: another site of its network, or else the one in whose territory it is. May be NULL.
static Station *heir_of(const World *world, const Unit *unit) {
    const Station *station = station_of(world, unit);
    if (!station || !station_is_site(station))
        return layout_site_near(world, place_of(world, unit), colony_set_of(unit->object.colony));
    Station *other = station->head == station ? station->next : station->head;
    return other && station_is_site(other) ? other : NULL;
}

static void bequeath(World *world, const Unit *unit, Station *heir) {
    Station *station = station_of(world, unit);
    for (Store store = 0; station && store < STORE_COUNT; store++) {
        heir->stores_g[store] += station->stores_g[store];
        station->stores_g[store] = 0; // its removal has the networks added up again
    }
    const int64_t refund_g = times(unit->model->figures.cost_g, world->rules.supply.refund_share);
    stores_change(world, colony_of(world, unit), heir->unit, STORE_METAL, refund_g);
    world->ledger.mass_in_g += refund_g;
}

bool world_sell(World *world, size_t colony, ObjectId unit) {
    Colony *seller = &world->colonies[colony];
    Unit *sold = world->supply ? colony_unit(world, colony, unit) : NULL;
    if (!sold || design_is_base(world, colony, sold->object.design) || object_is_carried(&sold->object) ||
        hold_passenger_count(sold) > 0)
        return false;
    supply_refresh(world);
    Station *heir = heir_of(world, sold);
    if (heir)
        bequeath(world, sold, heir);
    const BodyId body = sold->object.body;
    const guint alerts = seller->alerts->len;
    world->ledger.mass_out_g += sold->model->figures.mass_g;
    unit_remove(world, sold);
    motion_remove(world->motion, body);
    // A sale is no loss.
    g_array_set_size(seller->alerts, alerts);
    seller->status.lost--;
    supply_refresh(world);
    return true;
}

void world_lay_road(World *world, Point from, Point to, RoadGrade grade) {
    if (!world->supply)
        return;
    TileIndex tile = tile_of_cell(cell_of(world_clamp(world, from)));
    const TileIndex last = tile_of_cell(cell_of(world_clamp(world, to)));
    for (bool is_done = false; !is_done;) {
        if (roads_can_lie(world, tile))
            roads_lay(world, tile, grade);
        is_done = tile_equal(tile, last);
        if (tile.x != last.x)
            tile.x = (uint16_t)(tile.x + (tile.x < last.x ? 1 : -1));
        else
            tile.y = (uint16_t)(tile.y + (tile.y < last.y ? 1 : -1));
    }
    supply_refresh(world);
}

void world_add_rare_deposit(World *world, Point place, RareResource resource) {
    if (!world->supply)
        return;
    rare_deposits_add(world, world_clamp(world, place), resource);
    supply_refresh(world);
}
