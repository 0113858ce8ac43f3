// What has been dug from the ground, and the concentrate that lies on it. Only tiles that differ from the terrain
// exist.
#pragma once

#include "server/sim/core/state.h"

typedef struct {
    int64_t dug_tick; // `dug_g` is as of then; renewable ore has grown back since
    int64_t total_dug_g;
    int64_t total_concentrate_g;
    int64_t dug_g[TILE_CELL_COUNT];
    int64_t concentrate_g[TILE_CELL_COUNT];
} DugTile;

typedef struct {
    SheetPlace place;
    DugTile *tiles[SHEET_TILE_COUNT];
} DugSheet;

void ground_init(World *world);

// Cells and tiles must lie in the sector.

int64_t ground_ore_g(const World *world, Cell cell);
int64_t ground_concentrate_g(const World *world, Cell cell);
// NULL for one that is untouched.
const DugTile *ground_touched_tile(const World *world, TileIndex tile);
// What its cells lack of their first ore now.
int64_t ground_tile_dug_g(const World *world, const DugTile *tile);
int64_t ground_tile_first_ore_g(const World *world, TileIndex tile);

// No more than the cell holds.
void ground_dig(World *world, Cell cell, int64_t mass_g);
// Takes concentrate away, for a negative mass.
void ground_spill(World *world, Cell cell, int64_t mass_g);

// The sheet at the sector's far corner.
SheetPlace ground_last_sheet(const World *world);

// The cells of the sector in the square that holds a disc.
typedef struct {
    Cell first, last;
} CellRange;

CellRange ground_cells_around(const World *world, Point centre, int32_t radius);

void ground_archive(World *world, Archive *archive);
