// Where the ground lets supply pass from tile to tile.
//
// A tile stands for its largest connected body of land, or of usable water, and two tiles are linked where those
// bodies touch. So no route crosses a bank or a stream, however narrow.
#pragma once

#include "server/sim/supply/state.h"

typedef enum { EDGE_WEST, EDGE_EAST, EDGE_NORTH, EDGE_SOUTH, EDGE_COUNT } SheetEdge;

// A sheet's, for one set of kinds of ground.
struct Passage {
    TileMask open;
    TileMask east, south; // linked to the next tile that way, within the sheet
    // For each tile along an edge of the sheet, or of the sector where that cuts it: its body's cells on that edge.
    uint8_t edges[EDGE_COUNT][SHEET_TILES];
};

// `kinds` is TERRAIN_MASK_LAND, or one or both kinds of water.
const Passage *passage_of(const World *world, SupplySheet *sheet, TerrainMask kinds);
// The sheet's easternmost column of tiles.
int passage_last_column(const Supply *supply, const SupplySheet *sheet);
