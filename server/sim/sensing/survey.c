#include "server/sim/sensing/survey.h"

#include "server/sim/core/ground.h"
#include "server/sim/core/objects.h"
#include "server/sim/core/report.h"
#include "server/sim/sensing/chart.h"

enum { ANALYSIS_PERIOD_TICKS = 2 * SIGHT_PERIOD_TICKS };

// Walks the tiles that a disc touches.
typedef struct {
    Point centre;
    int32_t radius;
    TileIndex first, last, next;
} TileWalk;

static TileWalk walk_disc(const World *world, Point centre, int32_t radius) {
    const CellRange cells = ground_cells_around(world, centre, radius);
    return (TileWalk){centre, radius, tile_of_cell(cells.first), tile_of_cell(cells.last), tile_of_cell(cells.first)};
}

static bool walk_on(TileWalk *walk, TileIndex *tile) {
    enum { SIDE = TILE_CELLS * METRE };
    while (walk->next.y <= walk->last.y) {
        *tile = walk->next;
        if (walk->next.x++ == walk->last.x)
            walk->next = (TileIndex){walk->first.x, (uint16_t)(tile->y + 1)};
        const Point corner = {tile->x * SIDE, tile->y * SIDE};
        const Point nearest = point_clamp(walk->centre, corner, point_add(corner, (Point){SIDE - 1, SIDE - 1}));
        if (point_distance_squared(nearest, walk->centre) <= square(walk->radius))
            return true;
    }
    return false;
}

static TileWalk walk_deposit(const World *world, const TerrainDeposit *deposit) {
    return walk_disc(world, deposit->centre, deposit->radius_m * METRE);
}

// Returns whether it was unsurveyed.
static bool survey_tile(const World *world, Side *side, TileIndex tile) {
    ChartSheet *sheet = sheets_make(&side->chart, sheet_of_tile(tile));
    const int number = tile_number(tile);
    if (tile_mask_has(&sheet->surveyed, number))
        return false;
    tile_mask_add(&sheet->surveyed, number);
    sheet->tiles[number].first_ore_g = ground_tile_first_ore_g(world, tile);
    if (tile_mask_has(&sheet->in_sight, number))
        chart_read_tile(world, side, sheet, number);
    g_array_append_val(side->changed_tiles, tile);
    return true;
}

// Returns whether it was unknown.
static bool learn_deposit(Side *side, uint32_t index) {
    for (guint i = 0; i < side->deposits->len; i++) {
        if (g_array_index(side->deposits, uint32_t, i) == index)
            return false;
    }
    g_array_append_val(side->deposits, index);
    return true;
}

static void learn_deposits_in(World *world, Side *side, TileIndex tile) {
    const Cell first = tile_first_cell(tile);
    int32_t previous = -1;
    for (int i = 0; i < TILE_CELL_COUNT; i++) {
        const int32_t index = terrain_deposit_at(world->terrain, first.x + i % TILE_CELLS, first.y + i / TILE_CELLS);
        if (index < 0 || index == previous)
            continue;
        previous = index;
        if (learn_deposit(side, (uint32_t)index) && world->now > 0)
            report_side_alert(
                world, side,
                (Alert){.kind = ALERT_DEPOSIT_FOUND, .point = terrain_deposit(world->terrain, (size_t)index)->centre});
    }
}

static void survey_walk(World *world, Side *side, TileWalk walk) {
    for (TileIndex tile; walk_on(&walk, &tile);) {
        if (survey_tile(world, side, tile))
            learn_deposits_in(world, side, tile);
    }
}

// Surveys the whole of each deposit from the side's `first` on. A neighbour that shares a tile with one joins them.
static void survey_new_deposits(World *world, Side *side, guint first) {
    for (guint i = first; i < side->deposits->len; i++)
        survey_walk(world, side,
                    walk_deposit(world, terrain_deposit(world->terrain, g_array_index(side->deposits, uint32_t, i))));
}

void survey_start(World *world, Side *side, Point start) {
    const guint known = side->deposits->len;
    const int32_t range = length_of(world->rules.match.known_deposits_m);
    for (uint32_t i = 0; i < terrain_deposit_count(world->terrain); i++) {
        if (world_distance_squared(world, terrain_deposit(world->terrain, i)->centre, start) <= square(range))
            learn_deposit(side, i);
    }
    survey_new_deposits(world, side, known);
}

void survey_disc(World *world, Side *side, Point centre, int32_t radius) {
    const guint known = side->deposits->len;
    Point images[MAX_DISC_IMAGES];
    for (size_t i = 0, count = disc_images(centre, radius, world->girth, images); i < count; i++)
        survey_walk(world, side, walk_disc(world, images[i], radius));
    survey_new_deposits(world, side, known);
}

void survey_by_analysers(World *world) {
    for (size_t i = 0; i < world->colony_count && world->now % ANALYSIS_PERIOD_TICKS == 0; i++) {
        FOR_UNITS(unit, &world->colonies[i], BLOCK_ANALYSER) {
            if (unit->analyser_works)
                survey_disc(world, &world->sides[unit->side], place_of(world, unit), unit->model->figures.sight);
        }
    }
}

bool survey_watches(const Side *side, TileIndex tile) {
    const ChartSheet *sheet = sheets_find(&side->chart, sheet_of_tile(tile));
    return sheet && tile_mask_has(&sheet->surveyed, tile_number(tile)) &&
           tile_mask_has(&sheet->in_sight, tile_number(tile));
}

static int64_t dug_from(const World *world, const Side *side, TileIndex tile) {
    if (!side) {
        const DugTile *ground = ground_touched_tile(world, tile);
        return ground ? ground_tile_dug_g(world, ground) : 0;
    }
    const ChartSheet *sheet = sheets_find(&side->chart, sheet_of_tile(tile));
    return sheet ? sheet->tiles[tile_number(tile)].dug_g : 0;
}

int64_t survey_deposit_ore_g(const World *world, const Side *side, const TerrainDeposit *deposit) {
    int64_t ore_g = deposit->ore_g;
    TileWalk walk = walk_deposit(world, deposit);
    for (TileIndex tile; ore_g > 0 && walk_on(&walk, &tile);)
        ore_g -= dug_from(world, side, tile);
    return MAX(ore_g, 0);
}

void survey_archive(World *world, Side *side, Archive *archive) {
    const size_t count = terrain_deposit_count(world->terrain);
    archive_array_length(archive, "side.deposits", side->deposits, count);
    for (guint i = 0; i < side->deposits->len; i++)
        ARCHIVE_IN(archive, "side.deposit", g_array_index(side->deposits, uint32_t, i), 0, (int64_t)count - 1);
}
