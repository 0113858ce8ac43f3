#include "server/nav/chart.h"

#include <stdlib.h>

enum {
    HULL_SLACK = METRE / 16, // so that no route needs threading to the millimetre
    CLEARANCE_STEP = METRE / 8,
    MARGIN = 16, // cells of the neighbouring tiles that can close this one's
    WINDOW_SIDE = TILE_SIDE + 2 * MARGIN,
};

// The blocked cells of a tile and its margin.
typedef struct {
    uint64_t rows[WINDOW_SIDE];
} Window;

int32_t chart_clearance(int32_t radius) {
    return (MIN(radius, CHART_MAX_RADIUS) + HULL_SLACK + CLEARANCE_STEP - 1) / CLEARANCE_STEP * CLEARANCE_STEP;
}

Chart *chart_new(Ground *ground, ChartKey key) {
    const Terrain *terrain = ground_terrain(ground);
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){.key = key,
                     .clearance_squared = (int32_t)(square(key.clearance) / square(METRE)),
                     .ground = ground,
                     .plane = tile_plane(terrain),
                     .girth = terrain_girth(terrain)};
    tile_table_init(&chart->tiles, terrain);
    return chart;
}

static void free_tile(void *data) {
    ChartTile *tile = data;
    g_free(tile->crossings);
    g_free(tile->slow);
    g_free(tile->east_marks.items);
    g_free(tile->south_marks.items);
    g_free(tile);
}

void chart_free(Chart *chart) {
    tile_table_clear(&chart->tiles, free_tile);
    g_free(chart);
}

void chart_empty(Chart *chart) {
    tile_table_clear(&chart->tiles, free_tile);
    tile_table_init(&chart->tiles, ground_terrain(chart->ground));
    chart->bytes = 0;
}

static int32_t reach_of(const Chart *chart) {
    return (int32_t)integer_sqrt(chart->clearance_squared);
}

static void forget_box(Chart *chart, CellBox changed) {
    // Gates are placed by the first few cells on both sides of a border, so a change reaches a little further.
    const int32_t reach = chart->key.clearance / METRE + 4;
    for (int32_t row = (changed.low.y - reach) >> TILE_SIDE_SHIFT; row <= (changed.high.y + reach) >> TILE_SIDE_SHIFT;
         row++) {
        for (int32_t column = (changed.low.x - reach) >> TILE_SIDE_SHIFT;
             column <= (changed.high.x + reach) >> TILE_SIDE_SHIFT; column++) {
            if (!tile_table_covers(&chart->tiles, column, row))
                continue;
            ChartTile *tile = tile_table_get(&chart->tiles, column, row);
            if (tile != NULL) {
                tile->drawn = false;
                g_free(tile->crossings);
                tile->crossings = NULL;
            }
        }
    }
}

void chart_forget(Chart *chart, CellBox changed) {
    const PlaneImages images = tile_plane_images(ground_terrain(chart->ground));
    for (int32_t i = 0; i < images.count; i++) {
        const int32_t shift = images.shifts[i];
        forget_box(chart, (CellBox){{changed.low.x + shift, changed.low.y}, {changed.high.x + shift, changed.high.y}});
    }
}

static Point image_by_column(const Chart *chart, Point point, int32_t column) {
    return point_image_near(point, (Point){(column * TILE_SIDE + TILE_SIDE / 2) * METRE, 0}, chart->girth);
}

static GroundTile believed_ground(const Chart *chart, int32_t column, int32_t row) {
    GroundTile tile = *ground_tile(chart->ground, column, row);
    const GArray *stale_cells = chart->key.beliefs->stale_cells;
    for (guint i = 0; i < stale_cells->len; i++) {
        const StaleCell *stale = &g_array_index(stale_cells, StaleCell, i);
        const Cell cell = cell_of(image_by_column(chart, cell_centre(stale->cell), column));
        if (cell.x >> TILE_SIDE_SHIFT == column && cell.y >> TILE_SIDE_SHIFT == row)
            ground_tile_set(&tile, cell, stale->kind);
    }
    return tile;
}

// `east` and `south` say where the tile lies from the window's own: -1, 0 or 1.
static void add_ground(Window *window, const GroundTile *tile, TerrainMask passable, int32_t east, int32_t south) {
    const int32_t top = MARGIN + south * TILE_SIDE;
    for (int32_t y = MAX(0, -top); y < MIN(TILE_SIDE, WINDOW_SIDE - top); y++) {
        const uint64_t blocked = ground_tile_blocked(tile, passable, y);
        window->rows[top + y] |= east < 0 ? blocked >> (TILE_SIDE - MARGIN) : blocked << (MARGIN + east * TILE_SIDE);
    }
}

static void close_round_obstacle(CellSet *open, Cell origin, const Obstacle *obstacle, int32_t clearance) {
    const int32_t radius = obstacle->radius + clearance;
    const CellBox box = cell_box_around(obstacle->centre, radius);
    for (int32_t y = MAX(box.low.y, origin.y); y <= MIN(box.high.y, origin.y + TILE_LAST); y++)
        for (int32_t x = MAX(box.low.x, origin.x); x <= MIN(box.high.x, origin.x + TILE_LAST); x++)
            if (point_distance_squared(cell_centre((Cell){x, y}), obstacle->centre) <= square(radius))
                open->rows[y - origin.y] &= ~(1U << (x - origin.x));
}

static Window read_window(const Chart *chart, int32_t column, int32_t row) {
    Window window = {0};
    const int32_t around = chart->clearance_squared > 0 ? 1 : 0;
    for (int32_t south = -around; south <= around; south++) {
        for (int32_t east = -around; east <= around; east++) {
            const GroundTile tile = believed_ground(chart, column + east, row + south);
            add_ground(&window, &tile, chart->key.footing.passable, east, south);
        }
    }
    return window;
}

// Widens every blocked cell to a disc, and keeps what is left.
static CellSet open_cells(const Chart *chart, const Window *window) {
    const int32_t reach = reach_of(chart);
    uint64_t closed[WINDOW_SIDE + 2 * MARGIN] = {0}; // the window's row y is at y + MARGIN
    for (int32_t y = MARGIN - reach; y < MARGIN + TILE_SIDE + reach; y++) {
        uint64_t widened = window->rows[y];
        for (int32_t rise = reach, half_width = 0; rise >= 0 && widened != 0; rise--) {
            for (; square(half_width + 1) + square(rise) <= chart->clearance_squared; half_width++)
                widened |= widened << 1 | widened >> 1;
            closed[y + MARGIN - rise] |= widened;
            closed[y + MARGIN + rise] |= widened;
        }
    }
    CellSet open;
    for (int32_t y = 0; y < TILE_SIDE; y++)
        open.rows[y] = ~(uint32_t)(closed[y + 2 * MARGIN] >> MARGIN);
    return open;
}

static void summarise(ChartTile *tile, const SlowCells *cells) {
    uint32_t slow = 0;
    uint32_t rough = 0;
    for (int32_t band = 0; band < TILE_SIDE / BAND_ROWS; band++) {
        uint32_t rough_band = 0;
        for (int32_t y = band * BAND_ROWS; y < (band + 1) * BAND_ROWS; y++) {
            slow |= cells->sand.rows[y] | cells->swamp.rows[y];
            rough_band |= cells->sand.rows[y] | cells->swamp.rows[y] | ~tile->open.rows[y];
        }
        tile->rough_bands[band] = rough_band;
        rough |= rough_band;
    }
    tile->has_slow = slow != 0;
    tile->clear = rough == 0;
    tile->drawn = true;
}

ChartTile *chart_draw_tile(Chart *chart, int32_t column, int32_t row) {
    ChartTile *tile = tile_table_get(&chart->tiles, column, row);
    if (tile == NULL) {
        tile = g_new0(ChartTile, 1);
        chart->bytes += sizeof *tile;
        tile_table_set(&chart->tiles, column, row, tile);
    }
    const Window window = read_window(chart, column, row);
    tile->open = open_cells(chart, &window);
    const GArray *obstacles = chart->key.beliefs->obstacles;
    for (guint i = 0; i < obstacles->len; i++) {
        Obstacle obstacle = g_array_index(obstacles, Obstacle, i);
        obstacle.centre = image_by_column(chart, obstacle.centre, column);
        if (obstacle.is_wreck || chart->key.heeds_units)
            close_round_obstacle(&tile->open, (Cell){column * TILE_SIDE, row * TILE_SIDE}, &obstacle,
                                 chart->key.clearance);
    }

    const GroundTile ground = believed_ground(chart, column, row);
    SlowCells slow;
    for (int32_t y = 0; y < TILE_SIDE; y++) {
        const uint32_t open = tile->open.rows[y];
        slow.sand.rows[y] = chart_pace(chart, GOING_SAND) < PACE_FULL ? ground.sand.rows[y] & open : 0;
        slow.swamp.rows[y] = chart_pace(chart, GOING_SWAMP) < PACE_FULL ? ground.swamp.rows[y] & open : 0;
    }
    summarise(tile, &slow);
    if (tile->has_slow && !tile->slow) {
        tile->slow = g_new(SlowCells, 1);
        chart->bytes += sizeof slow;
    }
    if (tile->has_slow)
        *tile->slow = slow;
    return tile;
}

// Copies the part of a set that lies within the cut. `shift` is where the set begins, from the cut's origin.
static void paste(CellSet *cut, const CellSet *set, Cell shift) {
    for (int32_t y = MAX(shift.y, 0); y < MIN(TILE_SIDE + shift.y, TILE_SIDE); y++)
        cut->rows[y] |= (uint32_t)((uint64_t)set->rows[y - shift.y] << TILE_SIDE >> (TILE_SIDE - shift.x));
}

void chart_cut_tile(Chart *chart, Cell origin, ChartTile *cut, SlowCells *slow) {
    cut->open = slow->sand = slow->swamp = (CellSet){0};
    cut->slow = slow;
    for (int32_t row = origin.y >> TILE_SIDE_SHIFT; row <= (origin.y + TILE_LAST) >> TILE_SIDE_SHIFT; row++) {
        for (int32_t column = origin.x >> TILE_SIDE_SHIFT; column <= (origin.x + TILE_LAST) >> TILE_SIDE_SHIFT;
             column++) {
            if (!tile_table_covers(&chart->tiles, column, row))
                continue;
            const ChartTile *tile = chart_tile(chart, column, row);
            const Cell shift = {column * TILE_SIDE - origin.x, row * TILE_SIDE - origin.y};
            paste(&cut->open, &tile->open, shift);
            if (tile->has_slow) {
                paste(&slow->sand, &tile->slow->sand, shift);
                paste(&slow->swamp, &tile->slow->swamp, shift);
            }
        }
    }
    summarise(cut, slow);
}

typedef struct {
    Point point;
    Cell best;
    int64_t best_distance_squared;
} Nearest;

static void search_row(Chart *chart, Nearest *nearest, int32_t y, int32_t reach_m) {
    if (y < 0 || y > chart->plane.high.y)
        return;
    const int32_t first = MAX(cell_of(nearest->point).x - reach_m, chart->plane.low.x);
    const int32_t last = MIN(cell_of(nearest->point).x + reach_m, chart->plane.high.x);
    for (int32_t x = first; x <= last; x = (x | TILE_LAST) + 1) {
        const int32_t origin = x & ~TILE_LAST;
        const uint32_t span = row_span(x - origin, MIN(last - origin, TILE_LAST));
        for (uint32_t bits = chart_tile_at(chart, (Cell){x, y})->open.rows[y & TILE_LAST] & span; bits != 0;
             bits &= bits - 1) {
            const Cell cell = {origin + __builtin_ctz(bits), y};
            const int64_t distance_squared = point_distance_squared(cell_centre(cell), nearest->point);
            if (distance_squared < nearest->best_distance_squared) {
                nearest->best = cell;
                nearest->best_distance_squared = distance_squared;
            }
        }
    }
}

bool chart_nearest_open(Chart *chart, Point point, int32_t reach_m, Cell *nearest) {
    const Cell centre = cell_of(point);
    *nearest = centre;
    if (chart_is_open(chart, centre))
        return true;
    Nearest search = {point, centre, INT64_MAX};
    for (int32_t rise = 0; rise <= reach_m; rise++) {
        search_row(chart, &search, centre.y + rise, reach_m);
        if (rise > 0)
            search_row(chart, &search, centre.y - rise, reach_m);
        if (search.best_distance_squared < INT64_MAX)
            reach_m = MIN(reach_m, (int32_t)(integer_sqrt(search.best_distance_squared) / METRE) + 1);
    }
    *nearest = search.best;
    return search.best_distance_squared < INT64_MAX;
}
