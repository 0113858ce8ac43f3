#include "tests/server/sim/supply/reference.h"

#include "server/sim/supply.h"
#include "server/sim/supply/roads.h"

#include <string.h>

enum { MOST_TILES = 1024, MOST_SITES = 64, SKY = MOST_TILES * 2 + MOST_SITES * 2, NODES, TILE_AREA = 64 };

struct Reference {
    const Terrain *terrain;
    int32_t width, height, across, down;
    size_t changes;
    // By set of kinds, once needed: for each cell, whether it is in its tile's largest body.
    bool *bodies[1 << TERRAIN_KIND_COUNT];

    const World *world;
    size_t colony;
    const Station *sites[MOST_SITES];
    int site_count;
    bool closed[MOST_TILES];
    int groups[NODES];
};

Reference *reference_new(const Terrain *terrain) {
    Reference *reference = g_new0(Reference, 1);
    reference->terrain = terrain;
    reference->width = terrain_width(terrain);
    reference->height = terrain_height(terrain);
    reference->across = (reference->width + TILE_CELLS - 1) / TILE_CELLS;
    reference->down = (reference->height + TILE_CELLS - 1) / TILE_CELLS;
    g_assert(reference->across * reference->down <= MOST_TILES);
    return reference;
}

static void forget_bodies(Reference *reference) {
    for (size_t i = 0; i < G_N_ELEMENTS(reference->bodies); i++)
        g_clear_pointer(&reference->bodies[i], g_free);
}

void reference_free(Reference *reference) {
    forget_bodies(reference);
    g_free(reference);
}

// ---- The ground

static bool is_inside(const Reference *reference, Cell cell) {
    return cell.x < reference->width && cell.y < reference->height;
}

static Cell cell_in(const Reference *reference, int tile, int index) {
    return (Cell){tile % reference->across * TILE_CELLS + index % TILE_CELLS,
                  tile / reference->across * TILE_CELLS + index / TILE_CELLS};
}

static int tile_at(const Reference *reference, Cell cell) {
    return cell.y / TILE_CELLS * reference->across + cell.x / TILE_CELLS;
}

static bool is_of(const Reference *reference, Cell cell, TerrainMask kinds) {
    return is_inside(reference, cell) && terrain_mask_has(kinds, terrain_at(reference->terrain, cell.x, cell.y));
}

static int root(int *groups, int node) {
    while (groups[node] != node)
        node = groups[node] = groups[groups[node]];
    return node;
}

static void unite(int *groups, int a, int b) {
    a = root(groups, a);
    b = root(groups, b);
    groups[MAX(a, b)] = MIN(a, b);
}

static void mark_largest_body(const Reference *reference, int tile, TerrainMask kinds, bool *cells) {
    int groups[TILE_AREA];
    bool open[TILE_AREA];
    for (int i = 0; i < TILE_AREA; i++) {
        groups[i] = i;
        open[i] = is_of(reference, cell_in(reference, tile, i), kinds);
        if (open[i] && i % TILE_CELLS > 0 && open[i - 1])
            unite(groups, i, i - 1);
        if (open[i] && i >= TILE_CELLS && open[i - TILE_CELLS])
            unite(groups, i, i - TILE_CELLS);
    }
    int sizes[TILE_AREA] = {0};
    for (int i = 0; i < TILE_AREA; i++)
        sizes[root(groups, i)] += open[i];
    int largest = 0;
    for (int i = 0; i < TILE_AREA; i++)
        largest = sizes[i] > sizes[largest] ? i : largest;
    for (int i = 0; i < TILE_AREA; i++)
        cells[tile * TILE_AREA + i] = open[i] && root(groups, i) == largest;
}

static const bool *bodies_of(Reference *reference, TerrainMask kinds) {
    if (!reference->bodies[kinds]) {
        reference->bodies[kinds] = g_new(bool, (size_t)MOST_TILES *TILE_AREA);
        for (int tile = 0; tile < reference->across * reference->down; tile++)
            mark_largest_body(reference, tile, kinds, reference->bodies[kinds]);
    }
    return reference->bodies[kinds];
}

static void take_in_changes(Reference *reference) {
    for (int last = -1; reference->changes < terrain_change_count(reference->terrain); reference->changes++) {
        const int tile = tile_at(reference, terrain_changed_cell(reference->terrain, reference->changes));
        for (size_t kinds = 0; kinds < G_N_ELEMENTS(reference->bodies) && tile != last; kinds++) {
            if (reference->bodies[kinds])
                mark_largest_body(reference, tile, (TerrainMask)kinds, reference->bodies[kinds]);
        }
        last = tile;
    }
}

static bool in_body(const Reference *reference, const bool *bodies, Cell cell) {
    return is_inside(reference, cell) &&
           bodies[tile_at(reference, cell) * TILE_AREA + cell.y % TILE_CELLS * TILE_CELLS + cell.x % TILE_CELLS];
}

static int64_t gap_squared(const Reference *reference, Point a, Point b) {
    return point_distance_squared(a, point_image_near(b, a, terrain_girth(reference->terrain)));
}

// ---- Sites

static bool has_working(const Reference *reference, const Station *station, BlockKind kind) {
    const BlockTerms *terms = &reference->world->rules.supply.blocks[kind];
    const int32_t level =
        world_colony(reference->world, station->unit->object.colony)->levels.level[terms->obsolete_by];
    return station->standing && block_set_has(station->powered, kind) &&
           (terms->obsolete_at == 0 || level < terms->obsolete_at);
}

// Its index among the sites, or -1. A negative `colony` is any.
static int site_near(const Reference *reference, Point point, int colony) {
    int nearest = -1;
    int64_t least = square(length_of(reference->world->rules.supply.territory_m)) + 1;
    for (int i = 0; i < reference->site_count; i++) {
        const Station *site = reference->sites[i];
        const int64_t gap = gap_squared(reference, site->anchor, point);
        const bool is_older =
            nearest >= 0 && site->unit->object.serial < reference->sites[nearest]->unit->object.serial;
        if ((colony < 0 || site->unit->object.colony == colony) && (gap < least || (gap == least && is_older))) {
            nearest = i;
            least = gap;
        }
    }
    return nearest;
}

static int serving_site(const Reference *reference, const Station *station) {
    return station->standing ? site_near(reference, station->anchor, station->unit->object.colony) : -1;
}

static int claimant(const Reference *reference, int tile) {
    const Cell middle = cell_in(reference, tile, TILE_AREA / 2 + TILE_CELLS / 2);
    return site_near(reference,
                     (Point){MIN(middle.x, reference->width - 1) * METRE, MIN(middle.y, reference->height - 1) * METRE},
                     -1);
}

static bool is_hostile(const Reference *reference, const Unit *unit) {
    return !world_at_peace(reference->world, reference->colony, unit->object.colony);
}

// Sets `found` for each tile with a cell of those kinds within the station's reach; and returns whether there is one.
static bool find_berths(const Reference *reference, const Station *station, TerrainMask kinds, bool *found) {
    const int32_t reach = station->unit->model->figures.radius + length_of(reference->world->rules.supply.reach_m);
    const int32_t side = 2 * (reach / METRE) + 3;
    const Cell centre = cell_of(station->anchor);
    bool has_any = false;
    for (int i = 0; i < side * side; i++) {
        const Cell cell = {floor_modulo(centre.x + i % side - side / 2, reference->width),
                           centre.y + i / side - side / 2};
        if (cell.y >= 0 && gap_squared(reference, station->anchor, cell_centre(cell)) <= square(reach) &&
            is_of(reference, cell, kinds))
            has_any = found[tile_at(reference, cell)] = true;
    }
    return has_any;
}

static bool serves_coast(const Reference *reference, const Station *station, BlockKind kind) {
    bool found[MOST_TILES];
    return has_working(reference, station, kind) && serving_site(reference, station) >= 0 &&
           find_berths(reference, station, TERRAIN_MASK_WATER, found);
}

// ---- Routes

static void close_under(Reference *reference, const Body *body) {
    const Cell from = cell_of(point_sub(body->position, (Point){body->radius, body->radius}));
    const Cell to = cell_of(point_add(body->position, (Point){body->radius, body->radius}));
    for (int32_t y = MAX(from.y, 0); y <= MIN(to.y, reference->height - 1); y++) {
        for (int32_t x = from.x; x <= to.x; x++) {
            if (terrain_wraps(reference->terrain) || (x >= 0 && x < reference->width))
                reference->closed[tile_at(reference, (Cell){floor_modulo(x, reference->width), y})] = true;
        }
    }
}

static void survey(Reference *reference) {
    const World *world = reference->world;
    reference->site_count = 0;
    for (size_t i = 0; i < world->colony_count; i++) {
        FOR_STATIONS(station, &world->supply->owners[i]) {
            g_assert(reference->site_count < MOST_SITES);
            if (has_working(reference, station, BLOCK_DEPOT))
                reference->sites[reference->site_count++] = station;
        }
    }
    for (int tile = 0; tile < reference->across * reference->down; tile++) {
        const int site = claimant(reference, tile);
        reference->closed[tile] = site >= 0 && is_hostile(reference, reference->sites[site]->unit);
    }
    for (size_t i = 0; i < world->colony_count; i++) {
        FOR_UNITS(unit, &world->colonies[i], UNITS_ALIVE) {
            if (is_hostile(reference, unit) && !object_is_carried(&unit->object) && unit->model->design->armour_g > 0)
                close_under(reference, body_of(world, &unit->object));
        }
    }
    for (int node = 0; node < NODES; node++)
        reference->groups[node] = node;
}

static int site_node(int site) {
    return 2 * MOST_TILES + 2 * site;
}

// Unites the tiles that carry, whose nodes count from `first_node`, and says which they are.
static void link_tiles(Reference *reference, TerrainMask kinds, int first_node, bool *carries) {
    const bool *bodies = bodies_of(reference, kinds);
    const int count = reference->across * reference->down;
    for (int tile = 0; tile < count; tile++) {
        const TileIndex index = tile_of_cell(cell_in(reference, tile, 0));
        const size_t side = world_side_of(reference->world, reference->colony);
        carries[tile] = !reference->closed[tile] && memchr(bodies + (ptrdiff_t)tile * TILE_AREA, true, TILE_AREA) &&
                        (kinds == TERRAIN_MASK_LAND ? roads_at(reference->world->supply, index) != ROAD_NONE
                                                    : world_tile(reference->world, side, index).explored);
    }
    for (int tile = 0; tile < count; tile++) {
        const Cell first = cell_in(reference, tile, 0);
        const int32_t last_x = MIN(first.x + TILE_CELLS, reference->width) - 1;
        const int32_t next_x = terrain_wraps(reference->terrain) ? (last_x + 1) % reference->width : last_x + 1;
        for (int i = 0; i < 2 * TILE_CELLS && carries[tile]; i++) {
            const Cell own =
                i % 2 ? (Cell){last_x, first.y + i / 2} : (Cell){first.x + i / 2, first.y + TILE_CELLS - 1};
            const Cell next = i % 2 ? (Cell){next_x, own.y} : (Cell){own.x, own.y + 1};
            if (in_body(reference, bodies, own) && in_body(reference, bodies, next) &&
                carries[tile_at(reference, next)])
                unite(reference->groups, first_node + tile, first_node + tile_at(reference, next));
        }
    }
}

static void attach(Reference *reference, const Station *station, TerrainMask kinds, const bool *carries, int node) {
    bool found[MOST_TILES] = {false};
    find_berths(reference, station, kinds, found);
    for (int tile = 0; tile < reference->across * reference->down; tile++) {
        if (found[tile] && carries[tile] && !is_hostile(reference, station->unit))
            unite(reference->groups, node, (kinds == TERRAIN_MASK_LAND ? 0 : MOST_TILES) + tile);
    }
}

static TerrainMask water_rights(const Reference *reference) {
    const int32_t *levels = world_colony(reference->world, reference->colony)->levels.level;
    bool shallow = levels[TECH_SHALLOW_WATER] > 0;
    FOR_STATIONS(station, &reference->world->supply->owners[reference->colony]) {
        shallow |= serves_coast(reference, station, BLOCK_BEACON);
    }
    return (TerrainMask)(shallow << TERRAIN_SHALLOW_WATER | (levels[TECH_DEEP_WATER] > 0) << TERRAIN_DEEP_WATER);
}

static void link_by_sea_and_air(Reference *reference) {
    bool carries[MOST_TILES];
    link_tiles(reference, water_rights(reference), MOST_TILES, carries);
    for (int i = 0; i < reference->site_count; i++)
        attach(reference, reference->sites[i], TERRAIN_MASK_WATER, carries, site_node(i) + 1);
    for (size_t i = 0; i < reference->world->colony_count; i++) {
        FOR_STATIONS(station, &reference->world->supply->owners[i]) {
            const int site = serving_site(reference, station);
            if (site < 0 || is_hostile(reference, station->unit))
                continue;
            if (serves_coast(reference, station, BLOCK_HARBOUR)) {
                attach(reference, station, TERRAIN_MASK_WATER, carries, site_node(site));
                unite(reference->groups, site_node(site), site_node(site) + 1);
            }
            if (has_working(reference, station, BLOCK_AIRFIELD) &&
                !reference->closed[tile_at(reference, cell_of(station->anchor))])
                unite(reference->groups, site_node(site), SKY);
        }
    }
}

// ---- Comparing

// The oldest of the colony's sites that is joined to that one.
static ObjectId oldest_joined(Reference *reference, int site) {
    ObjectId oldest = 0;
    for (int i = 0; i < reference->site_count && site >= 0; i++) {
        const Unit *unit = reference->sites[i]->unit;
        if (unit->object.colony == reference->colony && (oldest == 0 || unit->id < oldest) &&
            root(reference->groups, site_node(i)) == root(reference->groups, site_node(site)))
            oldest = unit->id;
    }
    return oldest;
}

static const char *link_by_land(Reference *reference) {
    const World *world = reference->world;
    bool carries[MOST_TILES];
    link_tiles(reference, TERRAIN_MASK_LAND, 0, carries);
    for (int i = 0; i < reference->site_count; i++)
        attach(reference, reference->sites[i], TERRAIN_MASK_LAND, carries, site_node(i));
    FOR_STATIONS(station, &world->supply->owners[reference->colony]) {
        const ObjectId expected = oldest_joined(reference, serving_site(reference, station));
        if (world_station_at(world, reference->colony, station_index).land_network != expected)
            return "a land network differs";
    }
    for (size_t i = 0; i < world_rare_deposit_count(world); i++) {
        KnownRareDeposit deposit;
        world_rare_deposit(world, ALL_SEEING, i, &deposit);
        const int tile = tile_at(reference, cell_of(deposit.place));
        const int site = claimant(reference, tile);
        if (deposit.site != (site < 0 ? 0 : reference->sites[site]->unit->id))
            return "a deposit's site differs";
        if (deposit.colony == (int32_t)reference->colony &&
            deposit.joined !=
                (!deposit.at_sea && root(reference->groups, tile) == root(reference->groups, site_node(site))))
            return "a deposit's road differs";
    }
    return NULL;
}

// A colony's sites are listed oldest first.
static int capital_of(const Reference *reference, size_t colony) {
    int site = 0;
    while (site < reference->site_count && reference->sites[site]->unit->object.colony != colony)
        site++;
    return site < reference->site_count ? site : -1;
}

static const char *compare_networks(Reference *reference) {
    const World *world = reference->world;
    const Owner *owner = &world->supply->owners[reference->colony];
    ObjectId networks[NODES];
    FOR_STATIONS(station, owner) {
        networks[station_index] = oldest_joined(reference, serving_site(reference, station));
    }
    FOR_STATIONS(station, owner) {
        int64_t metal_g = 0;
        FOR_STATIONS(other, owner) {
            const bool shares =
                other == station || (networks[other_index] != 0 && networks[other_index] == networks[station_index]);
            metal_g += shares ? other->stores_g[STORE_METAL] : 0;
        }
        const StationStatus status = world_station_at(world, reference->colony, station_index);
        if (status.network != networks[station_index] || status.metal_g != metal_g)
            return "a network or its stock differs";
    }
    const int capital = capital_of(reference, reference->colony);
    for (size_t other = 0; other < world->colony_count; other++) {
        const int theirs = capital_of(reference, other);
        const bool reaches = capital >= 0 && theirs >= 0 &&
                             root(reference->groups, site_node(capital)) == root(reference->groups, site_node(theirs));
        if (reaches != (owner->reaches >> other & 1))
            return "a route to another capital differs";
    }
    return NULL;
}

const char *reference_difference(Reference *reference, const World *world, size_t colony) {
    reference->world = world;
    reference->colony = colony;
    take_in_changes(reference);
    survey(reference);
    const char *difference = link_by_land(reference);
    link_by_sea_and_air(reference);
    return difference ? difference : compare_networks(reference);
}
