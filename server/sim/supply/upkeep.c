#include "server/sim/supply/upkeep.h"

#include "server/sim/core/report.h"
#include "server/sim/supply/blockade.h"
#include "server/sim/supply/deposits.h"
#include "server/sim/supply/layout.h"
#include "server/sim/supply/network.h"
#include "server/sim/supply/passage.h"
#include "server/sim/supply/patches.h"
#include "server/sim/supply/roads.h"
#include "server/sim/supply/stations.h"
#include "server/sim/supply/stores.h"
#include "server/sim/supply/tiling.h"
#include "server/sim/supply/treaties.h"

void supply_begin(World *world) {
    Supply *supply = world->supply = g_new0(Supply, 1);
    tiling_init(supply, world->terrain);
    supply->terrain_changes = terrain_change_count(world->terrain);
    supply->needs_layout = true;
    supply->deposits = g_ptr_array_new_with_free_func(g_free);
    supply->treaties = g_array_new(FALSE, TRUE, sizeof(Treaty));
    supply->paved_sheets = g_ptr_array_new();
    supply->laid_out_sheets = g_ptr_array_new();
    supply->stale_sheets = g_ptr_array_new();
    supply->parents = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    supply->heads = g_ptr_array_new();
    supply->joins = g_array_new(FALSE, FALSE, sizeof(Join));
    supply->wires = g_array_new(FALSE, FALSE, sizeof(Wire));
    supply->crossings = g_array_new(FALSE, FALSE, sizeof(Crossing));
    supply->traces = g_array_new(FALSE, TRUE, sizeof(Trace));
    supply->strays = g_array_new(FALSE, FALSE, sizeof(BodyId));
    for (size_t i = 0; i < world->colony_count; i++) {
        Owner *owner = &supply->owners[i];
        owner->stations = g_ptr_array_new_with_free_func(station_free);
        owner->stations_by_index = g_new0(Station *, (size_t)world->colonies[i].status.unit_limit);
        owner->sea_roots = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        owner->land_roots = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        owner->alerts = g_array_new(FALSE, FALSE, sizeof(Alert));
        for (int medium = 0; medium < MEDIUM_COUNT; medium++) {
            owner->patches[medium] = g_ptr_array_new();
            owner->wirings[medium].wires = g_array_new(FALSE, FALSE, sizeof(Wire));
        }
    }
}

void supply_free(Supply *supply) {
    for (size_t i = 0; i < MAX_COLONIES && supply->owners[i].stations; i++) {
        Owner *owner = &supply->owners[i];
        g_ptr_array_unref(owner->stations);
        g_free(owner->stations_by_index);
        g_array_unref(owner->sea_roots);
        g_array_unref(owner->land_roots);
        g_array_unref(owner->alerts);
        for (int medium = 0; medium < MEDIUM_COUNT; medium++) {
            g_ptr_array_unref(owner->patches[medium]);
            g_array_unref(owner->wirings[medium].wires);
        }
    }
    sheets_clear(&supply->sheets);
    g_ptr_array_unref(supply->deposits);
    g_array_unref(supply->treaties);
    g_ptr_array_unref(supply->paved_sheets);
    g_ptr_array_unref(supply->laid_out_sheets);
    g_ptr_array_unref(supply->stale_sheets);
    g_array_unref(supply->parents);
    g_ptr_array_unref(supply->heads);
    g_array_unref(supply->joins);
    g_array_unref(supply->wires);
    g_array_unref(supply->crossings);
    g_array_unref(supply->traces);
    g_array_unref(supply->strays);
    g_free(supply);
}

void supply_add_unit(World *world, Unit *unit, bool placed) {
    stations_add(world, unit, placed);
    blockade_add(world, unit);
    motion_set_speed(world->motion, unit->object.body, roads_speed(world, unit));
    supply_refresh(world);
}

void supply_remove_unit(World *world, const Unit *unit) {
    stations_remove(world, unit);
    blockade_remove(world, unit);
}

void supply_note_levels(World *world) {
    world->supply->needs_layout = true;
    supply_refresh(world);
}

// Only stations whose reach might hold the cell look at the ground again.
static void take_in_change(World *world, Cell cell) {
    Supply *supply = world->supply;
    SupplySheet *sheet = tiling_sheet(supply, sheet_of_tile(tile_of_cell(cell)));
    g_clear_pointer(&sheet->passages, g_free);
    tiling_mark_stale(supply, sheet, UINT16_MAX, ALL_MEDIA);
    const int32_t reach = length_of(world->rules.supply.reach_m);
    for (size_t i = 0; i < world->colony_count; i++) {
        FOR_STATIONS(station, &supply->owners[i]) {
            if (world_distance_squared(world, station->anchor, cell_centre(cell)) <=
                square(station->unit->model->figures.radius + reach))
                station_survey(world, station);
        }
    }
}

// Changes nothing but the caches.
static void work_out_networks(World *world) {
    Supply *supply = world->supply;
    while (supply->terrain_changes < terrain_change_count(world->terrain))
        take_in_change(world, terrain_changed_cell(world->terrain, supply->terrain_changes++));
    if (supply->needs_layout)
        layout_refresh(world);
    patches_refresh(world);
    for (size_t i = 0; i < world->colony_count; i++)
        supply->owners[i].needs_settling |= network_link(world, &world->colonies[i]);
}

static void settle_connection(World *world, Owner *owner, Station *station) {
    const bool is_new = station->is_new;
    const bool was_whole = station->connection == CONNECTION_WHOLE;
    station->is_new = false;
    if (!station_is_site(station)) {
        station->connection = CONNECTION_NONE;
        return;
    }
    if (was_whole == (station->head == owner->capital))
        return;
    station->connection = was_whole ? CONNECTION_CUT : CONNECTION_WHOLE;
    if (was_whole)
        report_unit_event(world, station->unit, (Event){.kind = EVENT_ROUTE_CUT});
    if (!is_new && station != owner->capital)
        owner_alert(owner, (Alert){was_whole ? ALERT_ROUTE_CUT : ALERT_ROUTE_OPEN, station->unit->id,
                                   .point = station->anchor});
}

void supply_refresh(World *world) {
    work_out_networks(world);
    bool has_changed = false;
    for (size_t i = 0; i < world->colony_count; i++) {
        Owner *owner = &world->supply->owners[i];
        if (!owner->needs_settling)
            continue;
        FOR_STATIONS(station, owner) {
            settle_connection(world, owner, station);
        }
        owner->needs_settling = false;
        has_changed = true;
    }
    if (has_changed)
        treaties_enforce(world);
}

void supply_pay_upkeep(World *world, const Side *side) {
    FOR_COLONIES(colony, world, side) {
        stations_pay_upkeep(world, colony);
    }
    supply_refresh(world);
}

// The side's changed tiles include those that it has just explored.
static void note_explored_water(World *world, const Side *side) {
    ColonySet sailors = 0;
    FOR_COLONIES(colony, world, side) {
        sailors |= world->supply->owners[colony->number].water_rights ? colony_set_of(colony->number) : 0;
    }
    for (guint i = 0; i < side->changed_tiles->len && sailors; i++) {
        const TileIndex tile = g_array_index(side->changed_tiles, TileIndex, i);
        SupplySheet *sheet = tiling_sheet(world->supply, sheet_of_tile(tile));
        if (tile_mask_has(&passage_of(world, sheet, TERRAIN_MASK_WATER)->open, tile_number(tile)))
            tiling_mark_stale(world->supply, sheet, sailors, 1U << MEDIUM_WATER);
    }
}

static void harvest_sea(World *world, Colony *colony) {
    FOR_STATIONS(station, &world->supply->owners[colony->number]) {
        const int64_t yield_g = station_sea_yield_g(world, station);
        stores_change(world, colony, station->unit, STORE_CONCENTRATE, yield_g);
        world->ledger.mass_in_g += yield_g;
    }
}

void supply_end_tick(World *world, bool looked) {
    for (size_t i = 0; i < world->side_count && looked; i++)
        note_explored_water(world, &world->sides[i]);
    if (looked)
        roads_notice(world);
    blockade_follow(world);
    stations_follow(world);
    supply_refresh(world);
    if (world->now % TICKS_PER_SECOND == 0) {
        for (size_t i = 0; i < world->colony_count; i++)
            harvest_sea(world, &world->colonies[i]);
        treaties_pay(world);
    }
    for (size_t i = 0; i < world->colony_count; i++) {
        GArray *alerts = world->supply->owners[i].alerts;
        g_array_append_vals(world->colonies[i].alerts, alerts->data, alerts->len);
        g_array_set_size(alerts, 0);
    }
}

static void owner_archive(World *world, Colony *colony, Archive *archive) {
    for (int tech = FIRST_SUPPLY_TECH; tech < TECH_COUNT; tech++) {
        ARCHIVE_IN(archive, "supply.tech.level", colony->status.levels.level[tech], 0, 1);
        ARCHIVE_IN(archive, "supply.tech.progress", colony->research_ticks[tech], 0, GREATEST_AMOUNT);
    }
    stations_archive(world, colony, archive);
    if (!archive_loading(archive))
        return;
    FOR_UNITS(unit, colony, UNITS_ALIVE) {
        blockade_add(world, unit);
    }
}

void supply_archive(World *world, Archive *archive) {
    if (archive_loading(archive))
        supply_begin(world);
    for (size_t i = 0; i < world->colony_count; i++)
        owner_archive(world, &world->colonies[i], archive);
    roads_archive(world, archive);
    rare_deposits_archive(world, archive);
    treaties_archive(world, archive);
    if (archive_loading(archive) && archive_ok(archive))
        work_out_networks(world);
}
