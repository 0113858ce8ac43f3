// What names a generated sector, and the pieces in which any sector is made.
#pragma once

#include "common/base/error.h"
#include "maps/terrain_kind.h"

enum { TERRAIN_CHUNK_SHIFT = 5, TERRAIN_CHUNK_SIDE = 1 << TERRAIN_CHUNK_SHIFT };

// Cells past the sector's edge are rock.
typedef struct {
    uint8_t kinds[TERRAIN_CHUNK_SIDE][TERRAIN_CHUNK_SIDE]; // [y][x], each a TerrainKind
    TerrainMask present;                                   // the kinds that occur in it
    uint16_t learnt_pieces;                                // see unknown_land.h: a bit for each, row by row
    uint64_t solid_blocks; // those that hold, or have held, a solid cell: see terrain_blocks_between
} TerrainChunk;

// All that a generated sector depends on.
typedef struct {
    uint64_t number;
    int32_t width;       // 64 to 65535 cells
    int32_t height;      // likewise
    int32_t start_count; // 2 to 16: the land is laid out to be fair to this many
    bool islands;        // each start is on an island of its own
    bool wraps;          // the east edge joins the west
} SectorSpec;

// Reads a size such as "512" or "1024x256" into the spec.
bool sector_spec_read_size(SectorSpec *spec, const char *text, GError **error);
