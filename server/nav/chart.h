// Where one kind of hull can stand, as far as one side knows. A chart is a cache, drawn a tile at a time.
//
// A cell is open if the hull fits with its centre on the cell's. Rock blocks at cell centres too, so the hull also fits
// anywhere between open neighbours: routes over open cells need no further thought about size.
#pragma once

#include "server/nav/beliefs.h"
#include "server/nav/ground.h"

enum {
    COST_PER_METRE = 32, // on firm ground; slow ground costs more in proportion
    CHART_MAX_RADIUS = 15 * METRE,
    BAND_ROWS = 8,
    MAX_BORDER_GATES = TILE_SIDE / 2,
};

// Hulls with equal keys share a chart.
typedef struct {
    int32_t clearance; // a cell is closed by an obstacle this near its centre, or nearer
    Footing footing;
    const Beliefs *beliefs;
    bool heeds_units;
} ChartKey;

// What a search knows of a gate between two tiles.
typedef struct {
    uint32_t search; // the rest is valid only during the search with this number
    uint32_t cost;
    uint32_t came_from;
} GateMark;

// One for each gate. Their number changes only once the crossings on both sides, which point to them, have been
// dropped.
typedef struct {
    GateMark *items;
    size_t count;
} BorderMarks;

// Of the open cells, and only where they slow this chassis.
typedef struct {
    CellSet sand;
    CellSet swamp;
} SlowCells;

typedef struct Crossings Crossings;

typedef struct {
    bool drawn;
    bool clear;    // every cell is open and firm
    bool has_slow; // some open cell slows this chassis
    Crossings *crossings;
    uint32_t rough_bands[TILE_SIDE / BAND_ROWS]; // the columns in which some cell of the band is closed or slow
    CellSet open;
    SlowCells *slow; // only with `has_slow`; most tiles have none
    BorderMarks east_marks;
    BorderMarks south_marks;
} ChartTile;

typedef struct {
    ChartKey key;
    int32_t clearance_squared; // in square cells, rounded down
    Ground *ground;
    TileTable tiles;
    CellBox plane;
    Girth girth;
    size_t bytes; // allocated since it was last emptied
} Chart;

// The key's clearance for a hull: its radius, and from 1/16 to 3/16 m more.
int32_t chart_clearance(int32_t radius);

Chart *chart_new(Ground *ground, ChartKey key);
void chart_free(Chart *chart);
void chart_empty(Chart *chart);
// Has whatever depends on these cells drawn again when it is next needed.
void chart_forget(Chart *chart, CellBox changed);

ChartTile *chart_draw_tile(Chart *chart, int32_t column, int32_t row);

// The tile must be in the plane. Its address holds until the chart is emptied.
static inline ChartTile *chart_tile(Chart *chart, int32_t column, int32_t row) {
    ChartTile *tile = tile_table_get(&chart->tiles, column, row);
    return tile != NULL && tile->drawn ? tile : chart_draw_tile(chart, column, row);
}

static inline ChartTile *chart_tile_at(Chart *chart, Cell cell) {
    return chart_tile(chart, cell.x >> TILE_SIDE_SHIFT, cell.y >> TILE_SIDE_SHIFT);
}

static inline bool chart_is_open(Chart *chart, Cell cell) {
    return cell.x >= chart->plane.low.x && cell.y >= 0 && cell.x <= chart->plane.high.x &&
           cell.y <= chart->plane.high.y && cell_set_has(&chart_tile_at(chart, cell)->open, cell);
}

// A tile's worth of cells that need not be one of the chart's tiles. `origin` is its first cell. It has no gates,
// and borrows `slow`.
void chart_cut_tile(Chart *chart, Cell origin, ChartTile *cut, SlowCells *slow);

// The pace that routes reckon with: PACE_FULL, down to an eighth of it.
static inline int32_t chart_pace(const Chart *chart, Going going) {
    return MAX(footing_pace(chart->key.footing, going), PACE_FULL / 8);
}

// The open cell whose centre is nearest, within `reach_m` on each axis.
bool chart_nearest_open(Chart *chart, Point point, int32_t reach_m, Cell *nearest);
