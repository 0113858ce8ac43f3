#include "common/base/limits.h"
#include "common/base/random.h"
#include "maps/terrain.h"
#include "tests/support/test.h"

#include <stdlib.h>

enum { BASE_RADIUS_M = 5, USUAL_SECTORS = 30, BATCHES = 10 };

static Terrain *generate(SectorSpec spec) {
    g_autoptr(GError) error = NULL;
    Terrain *terrain = terrain_generate(spec, &error);
    ASSERT_NO_ERROR(error);
    return terrain;
}

static bool is_land(const Terrain *terrain, int32_t x, int32_t y) {
    return terrain_mask_has(TERRAIN_MASK_LAND, terrain_at(terrain, x, y));
}

// For each cell, how far it is along its row to one that is not land, up to a little more than a base needs.
static uint8_t *measure_rows(const Terrain *terrain) {
    const int32_t width = terrain_width(terrain);
    uint8_t *room = g_malloc((size_t)width * (size_t)terrain_height(terrain));
    for (int32_t y = 0; y < terrain_height(terrain); y++) {
        uint8_t *row = room + (ptrdiff_t)y * width;
        for (int32_t x = 0, run = 0; x < width; x++) {
            run = is_land(terrain, x, y) ? MIN(run + 1, BASE_RADIUS_M + 1) : 0;
            row[x] = (uint8_t)run;
        }
        for (int32_t x = width - 1, run = 0; x >= 0; x--) {
            run = MIN(run + 1, row[x]);
            row[x] = (uint8_t)run;
        }
    }
    return room;
}

static bool base_fits(const Terrain *terrain, const uint8_t *room, Cell cell) {
    if (cell.x < 0 || cell.x >= terrain_width(terrain) || cell.y < BASE_RADIUS_M ||
        cell.y >= terrain_height(terrain) - BASE_RADIUS_M)
        return false;
    for (int32_t down = -BASE_RADIUS_M; down <= BASE_RADIUS_M; down++)
        if (square(room[(cell.y + down) * terrain_width(terrain) + cell.x]) + square(down) <= square(BASE_RADIUS_M))
            return false;
    return true;
}

// The cells to which a base can drive from the first start.
static bool *flood_with_base(const Terrain *terrain) {
    const int32_t width = terrain_width(terrain);
    const size_t count = (size_t)width * (size_t)terrain_height(terrain);
    g_autofree uint8_t *room = measure_rows(terrain);
    g_autofree Cell *queue = g_new(Cell, count + 1);
    bool *reached = g_new0(bool, count);
    size_t queued = 0;
    queue[queued++] = cell_of(terrain_start(terrain, 0));
    for (size_t next = 0; next < queued; next++) {
        static const Cell STEPS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        for (size_t step = 0; step < G_N_ELEMENTS(STEPS); step++) {
            const Cell cell = {queue[next].x + STEPS[step].x, queue[next].y + STEPS[step].y};
            if (!reached[cell.y * width + cell.x] && base_fits(terrain, room, cell)) {
                reached[cell.y * width + cell.x] = true;
                queue[queued++] = cell;
            }
        }
    }
    return reached;
}

typedef struct {
    int64_t least, most;
} Spread;

static void spread_add(Spread *spread, int64_t value) {
    spread->least = spread->most == 0 ? value : MIN(spread->least, value);
    spread->most = MAX(spread->most, value);
}

static void assert_within_percent(Spread spread, int percent, const char *what, const char *sector) {
    ck_assert_msg(spread.least > 0 && spread.most * 100 <= spread.least * (100 + percent),
                  "%s: %s runs from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT, sector, what, spread.least,
                  spread.most);
}

static void assert_fair(const Terrain *terrain, const char *sector) {
    const size_t starts = terrain_start_count(terrain);
    Spread all_ore = {0};
    Spread rich_ore = {0};
    Spread known_ore = {0};
    Spread gaps = {0};
    for (size_t i = 0; i < starts; i++) {
        const Point start = terrain_start(terrain, i);
        const Cell middle = cell_of(start);
        int64_t all_g = 0;
        int64_t rich_g = 0;
        for (int32_t y = -KNOWN_DEPOSIT_RANGE_M; y <= KNOWN_DEPOSIT_RANGE_M; y++) {
            const int32_t reach = (int32_t)integer_sqrt(square(KNOWN_DEPOSIT_RANGE_M) - square(y));
            for (int32_t x = -reach; x <= reach; x++) {
                const int64_t ore_g = terrain_first_ore_g(terrain, middle.x + x, middle.y + y);
                all_g += ore_g;
                rich_g += ore_g >= RICH_ORE_G ? ore_g : 0;
            }
        }
        int64_t known_g = 0;
        for (size_t j = 0; j < terrain_deposit_count(terrain); j++)
            if (point_distance(terrain_deposit(terrain, j)->centre, start) <= KNOWN_DEPOSIT_RANGE_M * METRE)
                known_g += terrain_deposit(terrain, j)->ore_g;
        spread_add(&all_ore, all_g);
        spread_add(&rich_ore, rich_g);
        spread_add(&known_ore, known_g);
        spread_add(&gaps, point_distance(start, terrain_start(terrain, (i + 1) % starts)));
    }
    assert_within_percent(rich_ore, 2, "the rich ore nearby", sector);
    assert_within_percent(known_ore, 0, "the ore of known deposits", sector);
    assert_within_percent(gaps, 1, "the distance to the next start", sector);
    ck_assert_int_ge(gaps.least, 10 * METRE);
    if (terrain_width(terrain) == terrain_height(terrain))
        assert_within_percent(all_ore, 10, "all the ore nearby", sector);
}

static void assert_playable(SectorSpec spec) {
    g_autoptr(Terrain) terrain = generate(spec);
    g_autofree char *sector = g_strdup_printf("sector %" G_GUINT64_FORMAT ", %d x %d, %d starts", spec.number,
                                              spec.width, spec.height, spec.start_count);
    ck_assert_uint_eq(terrain_start_count(terrain), (size_t)spec.start_count);
    g_autofree bool *reached = flood_with_base(terrain);
    for (size_t i = 0; i < terrain_start_count(terrain); i++) {
        const Cell start = cell_of(terrain_start(terrain, i));
        ck_assert_msg(reached[start.y * spec.width + start.x], "%s: start %zu is cut off", sector, i);
    }
    for (size_t i = 0; i < terrain_deposit_count(terrain); i++) {
        const Cell centre = cell_of(terrain_deposit(terrain, i)->centre);
        ck_assert_msg(reached[centre.y * spec.width + centre.x], "%s: deposit %zu is cut off", sector, i);
    }
    assert_fair(terrain, sector);
}

TEST_LOOP(islands_part_the_starts_and_leave_each_its_ore, 6) {
    static const Cell SIZES[] = {{512, 512}, {256, 256}, {700, 400}};
    const Cell size = SIZES[run % 3];
    const SectorSpec spec = {.number = 40 + (uint64_t)run,
                             .width = size.x,
                             .height = size.y,
                             .start_count = 2 + run / 2,
                             .islands = true,
                             .wraps = run % 2 != 0};
    g_autoptr(Terrain) terrain = generate(spec);
    g_autofree bool *reached = flood_with_base(terrain);
    for (size_t i = 0; i < terrain_start_count(terrain); i++) {
        const Cell start = cell_of(terrain_start(terrain, i));
        ck_assert_int_eq(reached[start.y * spec.width + start.x], i == 0);
    }
    size_t reached_deposits = 0;
    for (size_t i = 0; i < terrain_deposit_count(terrain); i++) {
        const Cell centre = cell_of(terrain_deposit(terrain, i)->centre);
        ck_assert(is_land(terrain, centre.x, centre.y));
        reached_deposits += reached[centre.y * spec.width + centre.x];
    }
    ck_assert_uint_eq(reached_deposits, terrain_deposit_count(terrain) / (size_t)spec.start_count);
    ck_assert_uint_ge(reached_deposits, 1);
}

// Rows in which a column differs from the next as to being land.
static int32_t count_shores(const Terrain *terrain, int32_t x, int32_t next_x) {
    int32_t count = 0;
    for (int32_t y = 0; y < terrain_height(terrain); y++)
        count += is_land(terrain, x, y) != is_land(terrain, next_x, y);
    return count;
}

TEST(the_land_of_a_sector_that_wraps_carries_on_over_the_seam) {
    int32_t joined = 0;
    int32_t unjoined = 0;
    for (uint64_t number = 1; number <= 8; number++) {
        SectorSpec spec = {.number = number, .width = 501, .height = 512, .start_count = 3};
        g_autoptr(Terrain) plain = generate(spec);
        spec.wraps = true;
        g_autoptr(Terrain) wrapping = generate(spec);
        unjoined += count_shores(plain, spec.width - 1, 0);
        joined += count_shores(wrapping, spec.width - 1, 0);
        ck_assert_int_eq(count_shores(wrapping, -1, spec.width - 1), 0);
    }
    ck_assert_int_lt(joined * 5, unjoined);
}

// MIRROR44_SECTORS sets how many are tried.
TEST_LOOP(starts_are_joined_for_a_base_and_fair, BATCHES) {
    static const Cell SIZES[] = {{512, 512}, {256, 256}, {64, 64}, {128, 128}, {384, 384}, {600, 200}, {97, 333}};
    const char *wanted = g_getenv("MIRROR44_SECTORS");
    const uint64_t sectors = wanted ? strtoull(wanted, NULL, 10) : USUAL_SECTORS;
    for (uint64_t number = (uint64_t)run; number < sectors; number += BATCHES) {
        const Cell size = SIZES[number % G_N_ELEMENTS(SIZES)];
        assert_playable((SectorSpec){.number = number,
                                     .width = size.x,
                                     .height = size.y,
                                     .start_count = (int32_t)(2 + number % (MAX_COLONIES - 1))});
    }
}

static void assert_corridor_is_land(const Terrain *terrain, Point from, Point to, Random *random) {
    for (int sample = 0; sample < 4; sample++) {
        const Point on_line = point_add(from, point_scale(point_sub(to, from), random_between(random, 0, 1000), 1000));
        const Cell cell = cell_of(
            point_add(on_line, point_at_angle((Angle)random_next(random), CORRIDOR_RADIUS_M * METRE - METRE * 3 / 4)));
        const bool is_inside =
            cell.x >= 0 && cell.y >= 0 && cell.x < terrain_width(terrain) && cell.y < terrain_height(terrain);
        ck_assert_msg(!is_inside || is_land(terrain, cell.x, cell.y), "cell %d, %d blocks a corridor", cell.x, cell.y);
    }
}

TEST_LOOP(regions_are_one_graph_of_open_corridors, 5) {
    static const SectorSpec SPECS[] = {
        {3, 512, 512, 4, false, false},  {4, 2048, 2048, 16, false, false}, {5, 65535, 65535, 2, false, false},
        {6, 64, 65535, 3, false, false}, {7, 9000, 14000, 7, false, false},
    };
    g_autoptr(Terrain) terrain = generate(SPECS[run]);
    const RegionGraph *graph = terrain_regions(terrain);
    ck_assert_uint_le(graph->region_count, MAX_REGIONS);
    Random random = {44};
    bool seen[MAX_REGIONS] = {true};
    uint32_t queue[MAX_REGIONS] = {0};
    uint32_t queued = 1;
    for (uint32_t next = 0; next < queued; next++) {
        const Region *region = &graph->regions[queue[next]];
        for (uint32_t i = 0; i < region->link_count; i++) {
            const RegionLink link = graph->links[region->first_link + i];
            if (random_below(&random, graph->region_count) < 60)
                assert_corridor_is_land(terrain, region->centre, graph->regions[link.to].centre, &random);
            if (!seen[link.to])
                queue[queued++] = link.to;
            seen[link.to] = true;
        }
    }
    ck_assert_uint_eq(queued, graph->region_count);
    for (size_t i = 0; i < terrain_start_count(terrain); i++)
        ck_assert_uint_eq(region_graph_nearest(graph, terrain_start(terrain, i)), i);
}

// The ore of the deposit's cells that are joined to its middle, side by side or at a corner.
static int64_t joined_ore_g(const Terrain *terrain, size_t index) {
    const int32_t width = terrain_width(terrain);
    g_autofree bool *listed = g_new0(bool, (size_t)width *(size_t)terrain_height(terrain));
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(Cell));
    const Cell middle = cell_of(terrain_deposit(terrain, index)->centre);
    g_array_append_val(cells, middle);
    int64_t ore_g = 0;
    for (guint i = 0; i < cells->len * 9; i++) {
        const Cell from = g_array_index(cells, Cell, i / 9);
        const Cell cell = {from.x + (int32_t)(i % 3) - 1, from.y + (int32_t)(i / 3 % 3) - 1};
        if (terrain_deposit_at(terrain, cell.x, cell.y) != (int32_t)index || listed[cell.y * width + cell.x])
            continue;
        listed[cell.y * width + cell.x] = true;
        ore_g += terrain_first_ore_g(terrain, cell.x, cell.y);
        g_array_append_val(cells, cell);
    }
    return ore_g;
}

TEST_LOOP(a_deposit_is_one_connected_area, 6) {
    g_autoptr(Terrain) terrain = generate(
        (SectorSpec){.number = (uint64_t)run, .width = 64 << run, .height = 64 << run, .start_count = 2 + run});
    ck_assert_uint_gt(terrain_deposit_count(terrain), 0);
    for (size_t i = 0; i < terrain_deposit_count(terrain); i++)
        ck_assert_int_eq(joined_ore_g(terrain, i), terrain_deposit(terrain, i)->ore_g);
}

TEST(deposits_are_rich_land_and_other_cells_are_poor) {
    g_autoptr(Terrain) terrain = generate((SectorSpec){.number = 44, .width = 384, .height = 384, .start_count = 3});
    g_autofree int64_t *totals_g = g_new0(int64_t, terrain_deposit_count(terrain));
    int wrong_cells = 0;
    for (int32_t y = 0; y < terrain_height(terrain); y++) {
        for (int32_t x = 0; x < terrain_width(terrain); x++) {
            const int64_t ore_g = terrain_first_ore_g(terrain, x, y);
            const int32_t index = terrain_deposit_at(terrain, x, y);
            if (index < 0) {
                wrong_cells += ore_g < TONNE / 2 || ore_g > 2 * TONNE;
                continue;
            }
            const TerrainDeposit *deposit = terrain_deposit(terrain, (size_t)index);
            wrong_cells += ore_g < 50 * TONNE || ore_g > 300 * TONNE || !is_land(terrain, x, y) ||
                           point_distance(cell_centre((Cell){x, y}), deposit->centre) > deposit->radius_m * METRE;
            totals_g[index] += ore_g;
        }
    }
    ck_assert_int_eq(wrong_cells, 0);
    ck_assert_uint_ge(terrain_deposit_count(terrain), 6);
    for (size_t i = 0; i < terrain_deposit_count(terrain); i++)
        ck_assert_int_eq(totals_g[i], terrain_deposit(terrain, i)->ore_g);
}

static uint64_t fingerprint(SectorSpec spec) {
    g_autoptr(Terrain) terrain = generate(spec);
    Random random = {1};
    uint64_t hash = 0;
    for (int sample = 0; sample < 2000; sample++) {
        const int32_t x = random_between(&random, 0, spec.width - 1);
        const int32_t y = random_between(&random, 0, spec.height - 1);
        hash = random_derive(hash, (uint64_t)terrain_first_ore_g(terrain, x, y) * TERRAIN_KIND_COUNT +
                                       terrain_at(terrain, x, y));
    }
    for (size_t i = 0; i < terrain_deposit_count(terrain); i++)
        hash =
            random_derive(hash, (uint64_t)(terrain_deposit(terrain, i)->ore_g + terrain_deposit(terrain, i)->centre.x));
    return hash;
}

// Saves and clients make the land again from its number. If this fails, see GENERATOR_VERSION.
TEST(a_number_always_gives_the_same_land) {
    ck_assert_uint_eq(fingerprint((SectorSpec){.number = 1, .width = 512, .height = 512, .start_count = 2}),
                      UINT64_C(1484803685666956551));
    ck_assert_uint_eq(
        fingerprint((SectorSpec){.number = UINT64_MAX, .width = 30000, .height = 20000, .start_count = 9}),
        UINT64_C(5081804592535745589));
}

TEST(sizes_and_starts_past_the_limits_are_refused) {
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(
        terrain_generate((SectorSpec){.number = 1, .width = 63, .height = 512, .start_count = 2}, &error));
    ASSERT_ERROR(error, "64 to 65535 m, not 63 x 512");
    ck_assert_ptr_null(
        terrain_generate((SectorSpec){.number = 1, .width = 512, .height = 65536, .start_count = 2}, &error));
    ASSERT_ERROR(error, "not 512 x 65536");
    ck_assert_ptr_null(
        terrain_generate((SectorSpec){.number = 1, .width = 512, .height = 512, .start_count = 17}, &error));
    ASSERT_ERROR(error, "2 to 16 starts, not 17");
}
