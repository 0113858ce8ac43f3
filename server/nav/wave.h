// Shortest ways within one tile. A wave spreads from a cell over whole rows of bits at once, a cell a step, and
// diagonally on 41% of its steps; slow ground lets it in on fewer steps. That is within 8% of true distance.
#pragma once

#include "server/nav/line.h"

enum { WAVE_CELLS = TILE_SIDE * TILE_SIDE }; // the most that a wave covers

// The cells reached so far, with an empty row above and below.
typedef struct {
    uint32_t rows[TILE_SIDE + 2];
} WaveFront;

typedef struct {
    const ChartTile *tile;
    Cell origin; // the tile's first cell
    Cell source;
    int32_t front_count; // each has more cells than the last
    WaveFront fronts[WAVE_CELLS + 1];
    int32_t steps[WAVE_CELLS + 1]; // at which each was reached
} Wave;

// `source` is an open cell. All the cells passed to the other functions must be in its tile.
void wave_spread(Wave *wave, Chart *chart, Cell source);
// The same over a tile from chart_cut_tile, which must last as long as the wave is used.
void wave_spread_over(Wave *wave, const Chart *chart, const ChartTile *tile, Cell origin, Cell source);
// Roughly; LINE_BLOCKED if the wave never came there.
int32_t wave_cost(const Wave *wave, Cell cell);
// The cell reached that is nearest to `goal`, which may be anywhere.
Cell wave_nearest(const Wave *wave, Cell goal);
// Writes the way from a cell that was reached back to the source, both included, and returns the number of corners.
// There must be room for WAVE_CELLS.
size_t wave_trace(const Wave *wave, Chart *chart, Cell from, Corner *corners);
