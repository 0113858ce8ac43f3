// The terrain as it really is, in sets of bits that hulls can be tested against quickly. All of it is a cache.
#pragma once

#include "server/nav/footing.h"
#include "server/nav/tile_table.h"

enum {
    GROUND_MAX_REACH_M = 26,
    GROUND_MAX_OBSTACLES = (2 * GROUND_MAX_REACH_M + 1) * (2 * GROUND_MAX_REACH_M + 1),
};

typedef struct {
    uint64_t plain_blocks; // a bit for each 4 x 4 cells that are all plain, row by row
    CellSet land;
    CellSet water;
    CellSet sand;
    CellSet swamp;
} GroundTile;

typedef struct Ground Ground;

Ground *ground_new(const Terrain *terrain);
void ground_free(Ground *ground);
const Terrain *ground_terrain(const Ground *ground);

// Takes in the terrain's changes. The rest answer as of the last call.
void ground_catch_up(Ground *ground);

// Any tile will do: outside the plane all is rock.
const GroundTile *ground_tile(Ground *ground, int32_t column, int32_t row);
void ground_tile_set(GroundTile *tile, Cell cell, TerrainKind kind);

// The cells of a row that cannot be crossed.
static inline uint32_t ground_tile_blocked(const GroundTile *tile, TerrainMask passable, int32_t row) {
    const uint32_t land = (passable & TERRAIN_MASK_LAND) != 0 ? tile->land.rows[row] : 0;
    const uint32_t water = (passable & TERRAIN_MASK_WATER) != 0 ? tile->water.rows[row] : 0;
    return ~(land | water);
}

Going ground_going(Ground *ground, Cell cell);
// How far a hull can go in any direction over ground that it crosses at full speed; it may say less, or 0.
int32_t ground_firm_run(Ground *ground, TerrainMask passable, Point centre, int32_t radius);

typedef struct {
    const Point *centres; // valid until the next call
    size_t count;
} BlockedCells;

// The cells that cannot be crossed, and whose centres lie in a disc of GROUND_MAX_REACH_M or less.
BlockedCells ground_blocked_within(Ground *ground, TerrainMask passable, Point centre, int32_t reach);
