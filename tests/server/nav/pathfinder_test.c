#include "common/base/random.h"
#include "server/nav/pathfinder.h"
#include "tests/support/test.h"

#include <stdlib.h>

enum { SIDE = 100, SMALLEST = METRE * 3 / 4 };

static const Footing WHEELS = {TERRAIN_MASK_LAND, PACE_FULL / 2, PACE_FULL * 3 / 10};
static const Footing LEGS = {TERRAIN_MASK_LAND, PACE_FULL, PACE_FULL};

typedef struct {
    Ground *ground;
    Pathfinder *pathfinder;
    Chart *chart;
} Navigator;

static Navigator navigator_new(const Terrain *terrain, int32_t radius, Footing footing) {
    Navigator navigator = {.ground = ground_new(terrain)};
    navigator.pathfinder = pathfinder_new(navigator.ground);
    navigator.chart = pathfinder_chart(navigator.pathfinder, (Hull){radius, footing, 0, true});
    return navigator;
}

static void navigator_clear(Navigator *navigator) {
    pathfinder_free(navigator->pathfinder);
    ground_free(navigator->ground);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Navigator, navigator_clear)

static Path find(const Navigator *navigator, Cell start, Cell goal) {
    return pathfinder_find(navigator->pathfinder, navigator->chart, start, goal, &(Guide){0});
}

static Cell random_cell(Random *random) {
    const int32_t x = random_between(random, 0, SIDE - 1);
    return (Cell){x, random_between(random, 0, SIDE - 1)};
}

static Cell random_open_cell(Random *random, Chart *chart) {
    Cell cell;
    ck_assert(chart_nearest_open(chart, cell_centre(random_cell(random)), SIDE, &cell));
    return cell;
}

static void scatter(Terrain *terrain, Random *random, TerrainKind kind, int32_t count, int32_t longest) {
    for (int32_t i = 0; i < count; i++) {
        const Cell low = random_cell(random);
        const int32_t width = random_between(random, 1, longest);
        const int32_t height = random_between(random, 1, longest);
        for (int32_t j = 0; j < width * height; j++)
            terrain_set(terrain, low.x + j % width, low.y + j / width, kind);
    }
}

// Gravel for the smallest hull, and boulders for larger ones.
static Terrain *rough_terrain(Random *random, int32_t radius) {
    Terrain *terrain = terrain_new_flat(SIDE, SIDE);
    scatter(terrain, random, TERRAIN_SAND, 8, 30);
    scatter(terrain, random, TERRAIN_SWAMP, 6, 20);
    if (radius == SMALLEST)
        scatter(terrain, random, TERRAIN_ROCK, random_between(random, 300, 1800), 2);
    else
        scatter(terrain, random, TERRAIN_ROCK, 70 * METRE / radius, 14);
    return terrain;
}

static bool hull_fits(const Terrain *terrain, Point centre, int32_t radius) {
    const CellBox box = cell_box_around(centre, radius);
    for (int32_t y = box.low.y; y <= box.high.y; y++)
        for (int32_t x = box.low.x; x <= box.high.x; x++)
            if (!terrain_mask_has(TERRAIN_MASK_LAND, terrain_at(terrain, x, y)) &&
                point_distance_squared(cell_centre((Cell){x, y}), centre) <= square(radius))
                return false;
    return true;
}

static double slowness_at(const Terrain *terrain, Cell cell) {
    const TerrainKind kind = terrain_at(terrain, cell.x, cell.y);
    const Going going = kind == TERRAIN_SAND ? GOING_SAND : kind == TERRAIN_SWAMP ? GOING_SWAMP : GOING_FIRM;
    return (double)PACE_FULL / footing_pace(WHEELS, going);
}

// Drives the path in small steps, and returns its cost in metres of firm ground; or -1 if the hull ever touches rock.
static double drive(const Terrain *terrain, Path path, int32_t radius) {
    double cost = 0;
    for (size_t i = 1; i < path.count; i++) {
        const Point from = cell_centre(path.corners[i - 1].cell);
        const Point way = point_sub(cell_centre(path.corners[i].cell), from);
        const int32_t steps = point_length(way) / (METRE / 4) + 1;
        for (int32_t step = 0; step < steps; step++) {
            const Point place = point_add(from, point_scale(way, 2 * step + 1, 2 * steps));
            if (!hull_fits(terrain, place, radius))
                return -1;
            cost += slowness_at(terrain, cell_of(place)) * point_length(way) / steps / METRE;
        }
    }
    return cost;
}

// Dijkstra over the open cells, eight ways and across no corner, in thousandths of a metre.
static void least_costs(const Terrain *terrain, Chart *chart, Cell start, uint32_t costs[SIDE][SIDE]) {
    memset(costs, 0xff, sizeof(uint32_t[SIDE][SIDE]));
    KeyHeap heap = {0};
    key_heap_push(&heap, (uint64_t)start.y << 8 | (uint64_t)start.x);
    while (heap.count > 0) {
        const uint64_t key = key_heap_pop(&heap);
        const Cell cell = {(int32_t)(key & 0xff), (int32_t)(key >> 8 & 0xff)};
        if (costs[cell.y][cell.x] != UINT32_MAX)
            continue;
        costs[cell.y][cell.x] = (uint32_t)(key >> 16);
        for (int32_t i = 0; i < 9; i++) {
            const Cell next = {cell.x + i % 3 - 1, cell.y + i / 3 - 1};
            if (!chart_is_open(chart, next) || costs[next.y][next.x] != UINT32_MAX ||
                !chart_is_open(chart, (Cell){next.x, cell.y}) || !chart_is_open(chart, (Cell){cell.x, next.y}))
                continue;
            const double step = (i % 2 == 0 ? 707 : 500) * (slowness_at(terrain, cell) + slowness_at(terrain, next));
            key_heap_push(&heap, ((key >> 16) + (uint64_t)step) << 16 | (uint64_t)next.y << 8 | (uint64_t)next.x);
        }
    }
    key_heap_clear(&heap);
}

static const int32_t RADII[] = {SMALLEST, SMALLEST, SMALLEST, 1400, 2100, 4900};

TEST_LOOP(finds_a_way_just_when_there_is_one_that_the_hull_fits_and_nearly_the_best, 12) {
    Random random = {(uint64_t)run};
    const int32_t radius = RADII[run % G_N_ELEMENTS(RADII)];
    g_autoptr(Terrain) terrain = rough_terrain(&random, radius);
    g_auto(Navigator) navigator = navigator_new(terrain, radius, WHEELS);
    double found = 0;
    double least = 0;
    for (int32_t i = 0; i < 4; i++) {
        uint32_t costs[SIDE][SIDE];
        const Cell start = random_open_cell(&random, navigator.chart);
        least_costs(terrain, navigator.chart, start, costs);
        for (int32_t j = 0; j < 25; j++) {
            const Cell goal = random_open_cell(&random, navigator.chart);
            const Path path = find(&navigator, start, goal);
            const bool reachable = costs[goal.y][goal.x] != UINT32_MAX;
            ck_assert_int_eq(path.end, reachable ? PATH_COMPLETE : PATH_NEAREST);
            ck_assert(cell_equal(path.corners[0].cell, start));
            ck_assert(cell_equal(path.corners[path.count - 1].cell, goal) == reachable);
            const double cost = drive(terrain, path, radius);
            ck_assert_double_ge(cost, 0);
            found += reachable ? cost : 0;
            least += reachable ? costs[goal.y][goal.x] / 1000.0 : 0;
        }
    }
    ck_assert_double_gt(least, 0);
    ck_assert_double_le(found, least * 1.06);
}

TEST_LOOP(a_cell_is_open_just_when_the_hull_fits_with_a_little_to_spare, 6) {
    Random random = {(uint64_t)run};
    g_autoptr(Terrain) terrain = rough_terrain(&random, RADII[run]);
    g_auto(Navigator) navigator = navigator_new(terrain, RADII[run], LEGS);
    int32_t wrong = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const Cell cell = {i % SIDE, i / SIDE};
        wrong +=
            chart_is_open(navigator.chart, cell) != hull_fits(terrain, cell_centre(cell), chart_clearance(RADII[run]));
    }
    ck_assert_int_eq(wrong, 0);
}

// Whether the line passes through the open square of side 2 round the cell.
static bool line_touches(Cell from, Cell to, Cell cell) {
    const Point way = {to.x - from.x, to.y - from.y};
    return cell.x >= MIN(from.x, to.x) && cell.x <= MAX(from.x, to.x) && cell.y >= MIN(from.y, to.y) &&
           cell.y <= MAX(from.y, to.y) &&
           llabs(point_cross(way, (Point){cell.x - from.x, cell.y - from.y})) < MAX(abs(way.x) + abs(way.y), 1);
}

TEST(a_line_is_blocked_by_just_the_cells_that_it_touches) {
    Random random = {7};
    g_autoptr(Terrain) terrain = terrain_new_flat(SIDE, SIDE);
    Cell rocks[40];
    for (size_t i = 0; i < G_N_ELEMENTS(rocks); i++) {
        rocks[i] = random_cell(&random);
        terrain_set(terrain, rocks[i].x, rocks[i].y, TERRAIN_ROCK);
    }
    g_auto(Navigator) navigator = navigator_new(terrain, SMALLEST, LEGS);
    int32_t wrong = 0;
    for (int32_t i = 0; i < 20000; i++) {
        const Cell from = random_cell(&random);
        const Cell to = random_cell(&random);
        bool blocked = false;
        for (size_t j = 0; j < G_N_ELEMENTS(rocks); j++)
            blocked |= line_touches(from, to, rocks[j]);
        wrong += line_cost(navigator.chart, from, to) != (blocked ? LINE_BLOCKED : line_length(from, to));
    }
    ck_assert_int_eq(wrong, 0);
}

TEST_LOOP(a_chart_that_is_repaired_gives_the_same_paths_and_work_as_a_new_one, 6) {
    Random random = {(uint64_t)run + 100};
    g_autoptr(Terrain) terrain = rough_terrain(&random, RADII[run]);
    g_auto(Navigator) warm = navigator_new(terrain, RADII[run], WHEELS);
    for (int32_t round = 0; round < 20; round++) {
        const size_t known = terrain_change_count(terrain);
        scatter(terrain, &random, round % 2 == 0 ? TERRAIN_PLAIN : TERRAIN_BRICK, 2, 4);
        ground_catch_up(warm.ground);
        for (size_t i = known; i < terrain_change_count(terrain); i++) {
            const Cell cell = terrain_changed_cell(terrain, i);
            pathfinder_revise(warm.pathfinder, 0, (CellBox){cell, cell});
        }
        g_auto(Navigator) cold = navigator_new(terrain, RADII[run], WHEELS);
        for (int32_t i = 0; i < 4; i++) {
            const Cell start = random_open_cell(&random, cold.chart);
            const Cell goal = random_cell(&random);
            const Path expected = find(&cold, start, goal);
            const Path path = find(&warm, start, goal);
            ck_assert_int_eq(path.nodes, expected.nodes);
            ck_assert_uint_eq(path.count, expected.count);
            ck_assert_mem_eq(path.corners, expected.corners, path.count * sizeof(Corner));
        }
        if (round == 10)
            chart_empty(warm.chart);
    }
}

TEST(wheels_go_round_a_swamp_that_legs_cross) {
    g_autoptr(Terrain) terrain = terrain_new_flat(SIDE, SIDE);
    for (int32_t i = 0; i < 30 * 30; i++)
        terrain_set(terrain, 35 + i % 30, 35 + i / 30, TERRAIN_SWAMP);
    g_auto(Navigator) legs = navigator_new(terrain, SMALLEST, LEGS);
    g_auto(Navigator) wheels = navigator_new(terrain, SMALLEST, WHEELS);
    ck_assert_uint_eq(find(&legs, (Cell){10, 50}, (Cell){90, 50}).count, 2);
    ck_assert_double_lt(drive(terrain, find(&wheels, (Cell){10, 50}, (Cell){90, 50}), SMALLEST), 96);
}

TEST(an_island_in_a_wide_land_is_given_up_after_a_small_search) {
    g_autoptr(Terrain) terrain = terrain_new_flat(60000, 60000);
    for (int32_t i = 0; i < 80 * 80; i++)
        if (MAX(abs(i % 80 - 40), abs(i / 80 - 40)) > 30)
            terrain_set(terrain, 30000 + i % 80, 30000 + i / 80, TERRAIN_DEEP_WATER);
    g_auto(Navigator) navigator = navigator_new(terrain, SMALLEST, LEGS);
    const Cell goal = {30040, 30040};
    const Path path = find(&navigator, (Cell){29900, 30040}, goal);
    ck_assert_int_eq(path.end, PATH_NEAREST);
    ck_assert_int_lt(path.nodes, 3500);
    ck_assert_int_le(cell_distance_squared(path.corners[path.count - 1].cell, goal), square(42));
}

TEST_LOOP(a_long_way_is_found_a_stretch_at_a_time, 2) {
    g_autoptr(Terrain) terrain =
        terrain_generate((SectorSpec){.number = (uint64_t)run, .width = 6000, .height = 5000, .start_count = 2}, NULL);
    g_auto(Navigator) navigator = navigator_new(terrain, 4900, WHEELS);
    const Cell goal = cell_of(terrain_start(terrain, 1));
    Cell here = cell_of(terrain_start(terrain, 0));
    Guide guide = {0};
    int32_t stretches = 0;
    for (PathEnd end = PATH_PARTIAL; end == PATH_PARTIAL && stretches < 60; stretches++) {
        const Path path = pathfinder_find(navigator.pathfinder, navigator.chart, here, goal, &guide);
        here = path.corners[path.count - 1].cell;
        end = path.end;
    }
    ck_assert(cell_equal(here, goal));
    ck_assert_int_gt(stretches, 1);
}
