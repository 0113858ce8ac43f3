// What supply lines add to a tick. 200 sites of two colonies at war stand on a 2048 m sector of islands, joined by
// roads and harbours. The melee's units roam over both networks, and cut them all the time: one in ten is a boat, and
// one in four is in the enemy's half. The same match runs beside it without the option, tick for tick, so that both
// meet the same load on the machine.
#include "common/base/clock.h"
#include "server/lab/bench/benches.h"
#include "server/lab/bench/melee.h"
#include "server/sim/supply.h"

enum { SIDE_M = 2048, SITES = 200, SITE_SPACING_M = 70, ROADS_FROM_EACH = 2, SEED = 44, WARM_UP_TICKS = 200 };
enum { MEASURED_TICKS = 60 * TICKS_PER_SECOND };

static const char *const DESIGNS[][2] = {
    {"site.design", "[design]\nname = Site\n[hull]\nchassis = tracked\nchassis_mass = 40\narmour_mass = 200\n"
                    "[blocks]\nreactor = 50\nradar = 9\ndepot = 10\nharbour = 15\nrefinery = 100\n"},
    {"boat.design", "[design]\nname = Boat\nmodule = Roamer\n[hull]\nchassis = boat\nchassis_mass = 2\n"
                    "engine_mass = 4.5\narmour_mass = 12\n[blocks]\nradar = 1.5\naccumulator = 3\ncannon = 1\n"},
};

static Colony *make_colony(GError **error) {
    g_autoptr(Stock) stock = stock_load(error);
    if (!stock)
        return NULL;
    // So that the two matches make the same moves, and differ by the network alone.
    stock->rules.supply.roads[ROAD_PAVED].speed_factor = 1;
    g_autoptr(Bundle) files = melee_files(&stock->rules, error);
    for (size_t i = 0; files && i < G_N_ELEMENTS(DESIGNS); i++) {
        if (!bundle_add(files, DESIGNS[i][0], DESIGNS[i][1], strlen(DESIGNS[i][1]), error))
            return NULL;
    }
    return files ? colony_compile(stock, files, error) : NULL;
}

static Point any_place(const World *world, Random *random, TerrainMask kinds) {
    Cell cell;
    do {
        cell.x = random_between(random, 0, SIDE_M - 1);
        cell.y = random_between(random, 0, SIDE_M - 1);
    } while (!terrain_mask_has(kinds, terrain_at(world_terrain(world), cell.x, cell.y)));
    return cell_centre(cell);
}

static bool spawn(World *world, size_t colony, const char *design, Point place) {
    return world_spawn(world, colony, (size_t)world_find_design(world, colony, design), place) != 0;
}

// Each colony has the half of the sector that its start is in.
static size_t colony_at(const World *world, Point place) {
    return point_distance_squared(place, world_colony(world, 0)->home) >
           point_distance_squared(place, world_colony(world, 1)->home);
}

static int compare_distances(const void *a, const void *b, void *from) {
    return point_distance(*(const Point *)a, *(Point *)from) - point_distance(*(const Point *)b, *(Point *)from);
}

static void found_sites(World *world, Random *random) {
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Point));
    while (places->len < SITES) {
        Point place = any_place(world, random, TERRAIN_MASK_LAND);
        g_array_sort_with_data(places, compare_distances, &place);
        const Point *others = (const Point *)places->data;
        if ((places->len > 0 && point_distance(others[0], place) < SITE_SPACING_M * METRE) ||
            !spawn(world, colony_at(world, place), "Site", place))
            continue;
        for (guint i = 0; i < MIN(places->len, ROADS_FROM_EACH); i++)
            world_lay_road(world, place, others[i], ROAD_PAVED);
        g_array_append_val(places, place);
    }
}

static Match *make_match(Colony *colony, int units, bool supply_lines, GError **error) {
    g_auto(MatchSetup) setup = {.sector = SEED,
                                .width_m = SIDE_M,
                                .height_m = SIDE_M,
                                .islands = true,
                                .unit_limit = MIN(units + SITES, MAX_MATCH_UNITS),
                                .supply_lines = supply_lines,
                                .staged = true,
                                .slot_count = 2};
    for (uint32_t slot = 0; slot < setup.slot_count; slot++) {
        setup.slots[slot] = (MatchSlot){.team = slot, .colour = slot, .is_person = true};
        match_slot_seat(&setup.slots[slot], colony);
    }
    Match *match = match_new(&setup, error);
    if (!match)
        return NULL;
    World *world = match_world(match);
    for (Tech tech = FIRST_SUPPLY_TECH; tech < TECH_COUNT; tech++) {
        world_set_level(world, 0, tech, 1);
        world_set_level(world, 1, tech, 1);
    }
    Random random = {SEED};
    found_sites(world, &random);
    for (int placed = 0; placed < units;) {
        const bool is_boat = placed % 20 < 2;
        const Point place = any_place(world, &random, is_boat ? TERRAIN_MASK_WATER : TERRAIN_MASK_LAND);
        const bool is_raider = placed / 20 % 4 == 0;
        placed += spawn(world, colony_at(world, place) ^ is_raider, is_boat ? "Boat" : "Roamer", place);
    }
    return match;
}

static double timed_tick_s(Match *match) {
    const double start_s = clock_cpu_seconds();
    match_tick(match);
    return clock_cpu_seconds() - start_s;
}

typedef struct {
    ObjectId networks[SITES];
    json_int_t sites, joined, changes;
} SiteCensus;

static void take_census(const World *world, SiteCensus *census) {
    census->sites = census->joined = 0;
    for (size_t colony = 0; colony < world_colony_count(world); colony++) {
        for (size_t i = 0; i < world_station_count(world, colony); i++) {
            const StationStatus site = world_station_at(world, colony, i);
            census->joined += site.network != site.id;
            census->changes += census->networks[census->sites] != site.network;
            census->networks[census->sites++] = site.network;
        }
    }
}

json_t *supply_bench(int units, GError **error) {
    g_autoptr(Colony) colony = make_colony(error);
    g_autoptr(Match) with = colony ? make_match(colony, units, true, error) : NULL;
    g_autoptr(Match) without = with ? make_match(colony, units, false, error) : NULL;
    if (!without)
        return NULL;
    SiteCensus census = {0};
    Random order = {SEED};
    double with_s = 0;
    double without_s = 0;
    for (int tick = -WARM_UP_TICKS; tick < MEASURED_TICKS; tick++) {
        if (tick == 0) {
            with_s = without_s = 0;
            census.changes = 0;
        }
        // Whichever goes second finds the processor practised in that very tick, so they take turns, in step with no
        // period of the game's.
        const bool with_first = random_between(&order, 0, 1) == 0;
        without_s += with_first ? 0 : timed_tick_s(without);
        with_s += timed_tick_s(with);
        without_s += with_first ? timed_tick_s(without) : 0;
        take_census(match_world(with), &census);
    }
    const double ticks = MEASURED_TICKS;
    return json_pack("{si sI sI sf sf sf sf}", "units", units, "sites", census.sites, "sites_joined", census.joined,
                     "sites_changing_network_per_second", (double)census.changes * TICKS_PER_SECOND / ticks,
                     "tick_ms_without", 1000 * without_s / ticks, "tick_ms_with", 1000 * with_s / ticks,
                     "added_percent", 100 * (with_s / without_s - 1));
}
