#include "server/sim/supply/layout.h"

#include "server/sim/supply/stations.h"
#include "server/sim/supply/tiling.h"

static int32_t territory_radius(const World *world) {
    return length_of(world->rules.supply.territory_m);
}

// ---- Sites and their territory

static SupplySheet *sheet_to_lay_out(Supply *supply, SheetPlace place) {
    SupplySheet *sheet = tiling_sheet(supply, place);
    if (!sheet->claimants) {
        sheet->claimants = g_array_new(FALSE, FALSE, sizeof(Claimant));
        sheet->former_claimants = g_array_new(FALSE, FALSE, sizeof(Claimant));
        sheet->terminals = g_array_new(FALSE, FALSE, sizeof(Terminal));
        sheet->former_terminals = g_array_new(FALSE, FALSE, sizeof(Terminal));
        g_ptr_array_add(supply->laid_out_sheets, sheet);
    }
    return sheet;
}

static void begin_anew(GArray **list, GArray **former) {
    GArray *spare = *former;
    *former = *list;
    *list = g_array_set_size(spare, 0);
}

static void stake_claim(World *world, Station *site) {
    Supply *supply = world->supply;
    const Claimant claimant = {site, site->anchor};
    const TileSpan span = tiling_span(supply, site->anchor, territory_radius(world));
    const int32_t sheets_across = sheet_of_tile(supply->last_tile).x + 1;
    const SheetPlace first = sheet_of_tile(span.first);
    const SheetPlace last = sheet_of_tile(span.last);
    const int32_t columns = MIN(sheets_across, last.x - first.x + 1 + (span.last.x < span.first.x ? sheets_across : 0));
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t i = 0; i < columns; i++)
            g_array_append_val(sheet_to_lay_out(supply, (SheetPlace){(first.x + i) % sheets_across, y})->claimants,
                               claimant);
    }
}

Station *layout_site_near(const World *world, Point point, ColonySet colonies) {
    const SupplySheet *sheet = tiling_find_sheet(world->supply, tile_of_cell(cell_of(point)));
    Station *nearest = NULL;
    int64_t least = square(territory_radius(world));
    for (guint i = 0; sheet && sheet->claimants && i < sheet->claimants->len; i++) {
        const Claimant *claimant = &g_array_index(sheet->claimants, Claimant, i);
        const int64_t distance = world_distance_squared(world, claimant->anchor, point);
        if (distance > least || !(colonies >> claimant->site->unit->object.colony & 1))
            continue;
        if (!nearest || distance < least || claimant->site->unit->object.serial < nearest->unit->object.serial)
            nearest = claimant->site;
        least = distance;
    }
    return nearest;
}

static void draw_territory(World *world, SupplySheet *sheet) {
    Supply *supply = world->supply;
    memset(sheet->territory, 0, sizeof sheet->territory);
    for (int number = 0; number < SHEET_TILE_COUNT; number++) {
        const TileIndex tile = tile_of_sheet(sheet->place, number);
        const bool inside = tile.x <= supply->last_tile.x && tile.y <= supply->last_tile.y;
        const Station *site = inside ? layout_site_near(world, tiling_tile_centre(supply, tile), UINT16_MAX) : NULL;
        if (site)
            tile_mask_add(&sheet->territory[site->unit->side], number);
    }
    tiling_mark_stale(supply, sheet, UINT16_MAX, ALL_MEDIA);
}

// ---- Services

// Leaves out whether there is a site or a coast.
static Service service_of_blocks(World *world, const Station *station, Duty duty) {
    const SupplyRules *rules = &world->rules.supply;
    const TechLevels *levels = &colony_of(world, station->unit)->status.levels;
    Service best = SERVICE_ABSENT;
    for (BlockSet rest = station->unit->model->figures.blocks & rules->duties[duty]; rest; rest &= rest - 1) {
        const BlockKind kind = (BlockKind)__builtin_ctz(rest);
        const BlockTerms *terms = &rules->blocks[kind];
        Service service = block_set_has(station->powered, kind) ? SERVICE_WORKING : SERVICE_UNPOWERED;
        if (!station->standing)
            service = SERVICE_MOVING;
        if (terms->obsolete_at > 0 && levels->level[terms->obsolete_by] >= terms->obsolete_at)
            service = SERVICE_OBSOLETE;
        best = MAX(best, service);
    }
    return best;
}

static Service service_of(World *world, const Station *station, Duty duty) {
    const Service service = service_of_blocks(world, station, duty);
    if (!station->site)
        return MIN(service, SERVICE_NO_SITE);
    return duty != DUTY_AIRFIELD && !station_is_coastal(station) ? MIN(service, SERVICE_INLAND) : service;
}

static void found_sites(World *world, Colony *colony) {
    Supply *supply = world->supply;
    Owner *owner = &supply->owners[colony->number];
    owner->capital = NULL;
    for (int medium = 0; medium < MEDIUM_COUNT; medium++) {
        owner->needs_linking[medium] = true;
        owner->wirings[medium].is_current = false;
    }
    g_array_set_size(owner->land_roots, 0); // the nodes are numbered anew
    FOR_STATIONS(station, owner) {
        const bool is_site = design_is_base(world, colony->number, station->unit->object.design)
                                 ? station->standing
                                 : service_of_blocks(world, station, DUTY_SITE) == SERVICE_WORKING;
        station->site = is_site ? station : NULL;
        station->harbour = NULL;
        station->sea_deposits = 0;
        memset(station->best, 0, sizeof station->best);
        if (!is_site)
            continue;
        station->node = supply->fixed_nodes++;
        station->canal_node = supply->fixed_nodes++;
        owner->capital = owner->capital ? owner->capital : station;
        stake_claim(world, station);
    }
}

// Returns whether any beacon works.
static bool assign_services(World *world, const Colony *colony) {
    bool has_beacon = false;
    FOR_STATIONS(station, &world->supply->owners[colony->number]) {
        if (station->standing && !station->site)
            station->site = layout_site_near(world, station->anchor, colony_set_of(colony->number));
        Station *told = station->site ? station->site : station;
        for (Duty duty = DUTY_HARBOUR; duty < DUTY_COUNT; duty++) {
            const Service service = station->services[duty] = service_of(world, station, duty);
            if (duty == DUTY_HARBOUR && service > told->best[duty])
                told->harbour = station;
            told->best[duty] = MAX(told->best[duty], service);
        }
        has_beacon |= station->services[DUTY_BEACON] == SERVICE_WORKING;
    }
    return has_beacon;
}

static void grant_water_rights(World *world, const Colony *colony, bool has_beacon) {
    const int32_t *levels = colony->status.levels.level;
    const bool shallow = has_beacon || levels[TECH_SHALLOW_WATER] > 0;
    const TerrainMask rights =
        (TerrainMask)(shallow << TERRAIN_SHALLOW_WATER | (levels[TECH_DEEP_WATER] > 0) << TERRAIN_DEEP_WATER);
    Owner *owner = &world->supply->owners[colony->number];
    if (rights != owner->water_rights)
        tiling_mark_all_stale(world, &world->sides[colony->side], colony_set_of(colony->number));
    owner->water_rights = rights;
}

// ---- Terminals

static void add_terminal(Supply *supply, TileIndex tile, Medium medium, const uint32_t *node, const Station *site) {
    const Terminal terminal = {node, (uint32_t)tile_number(tile), (uint16_t)medium, site->unit->side};
    g_array_append_val(sheet_to_lay_out(supply, sheet_of_tile(tile))->terminals, terminal);
}

static void add_berths(Supply *supply, const Station *station, Medium medium, const uint32_t *node) {
    for (guint i = 0; i < station->berths[medium]->len; i++)
        add_terminal(supply, g_array_index(station->berths[medium], TileIndex, i), medium, node, station->site);
}

// Water meets a site's roads only through a harbour. Without one it has a node of its own, which is the canal.
static void add_terminals(Supply *supply, const Station *station) {
    const Station *site = station->site;
    if (station_is_site(station)) {
        add_berths(supply, site, MEDIUM_LAND, &site->node);
        add_berths(supply, site, MEDIUM_WATER,
                   site->best[DUTY_HARBOUR] == SERVICE_WORKING ? &site->node : &site->canal_node);
    } else if (station->services[DUTY_HARBOUR] == SERVICE_WORKING) {
        add_berths(supply, station, MEDIUM_WATER, &site->node);
    }
    if (station->services[DUTY_AIRFIELD] == SERVICE_WORKING)
        add_terminal(supply, tile_of_cell(cell_of(station->anchor)), MEDIUM_AIR, &site->node, site);
}

static void claim_deposit(World *world, RareDeposit *deposit) {
    Supply *supply = world->supply;
    const TileIndex tile = tile_of_cell(cell_of(deposit->place));
    deposit->site = layout_site_near(world, tiling_tile_centre(supply, tile), UINT16_MAX);
    deposit->joined = false;
    if (!deposit->site)
        return;
    if (deposit->at_sea) {
        deposit->site->sea_deposits++;
        return;
    }
    deposit->node = supply->fixed_nodes++;
    add_terminal(supply, tile, MEDIUM_LAND, &deposit->node, deposit->site);
}

void layout_refresh(World *world) {
    Supply *supply = world->supply;
    const GPtrArray *sheets = supply->laid_out_sheets;
    for (guint i = 0; i < sheets->len; i++) {
        SupplySheet *sheet = g_ptr_array_index(sheets, i);
        begin_anew(&sheet->claimants, &sheet->former_claimants);
        begin_anew(&sheet->terminals, &sheet->former_terminals);
    }
    supply->fixed_nodes = SKY_NODE + 1;
    for (size_t i = 0; i < world->colony_count; i++) {
        found_sites(world, &world->colonies[i]);
        grant_water_rights(world, &world->colonies[i], assign_services(world, &world->colonies[i]));
        FOR_STATIONS(station, &supply->owners[i]) {
            add_terminals(supply, station);
        }
    }
    for (guint i = 0; i < supply->deposits->len; i++)
        claim_deposit(world, g_ptr_array_index(supply->deposits, i));
    for (guint i = 0; i < sheets->len; i++) {
        SupplySheet *sheet = g_ptr_array_index(sheets, i);
        if (!arrays_equal(sheet->claimants, sheet->former_claimants))
            draw_territory(world, sheet);
        else if (!arrays_equal(sheet->terminals, sheet->former_terminals))
            tiling_mark_stale(supply, sheet, UINT16_MAX, ALL_MEDIA);
    }
    supply->needs_layout = false;
}
