// The inside of a Terrain, for the files of this folder only.
#pragma once

#include "maps/deposits.h"
#include "maps/generator/plan.h"
#include "maps/terrain.h"

typedef struct {
    Cell cell;
    uint8_t from, to; // TerrainKind
} TerrainChange;

typedef struct ChunkPage ChunkPage;

// Its first cells come from `plan`, or else from `cells`, or else are all plain.
struct Terrain {
    int32_t width, height;
    bool wraps;
    SectorPlan *plan;
    uint8_t *cells;

    GArray *starts; // Point
    Deposits *deposits;
    GArray *changes; // TerrainChange
    bool is_unknown;
    GArray *learnt; // Cell: the corners of its pieces

    ChunkPage **pages; // the cache: squares of chunks, each NULL until one of its chunks is read
    int32_t pages_across, pages_down;
    TerrainChunk outside;
};

// For both, the cell must be inside the sector. The first makes the chunk if need be, and the second gives NULL.
TerrainChunk *terrain_chunk_holding(const Terrain *terrain, Cell cell);
const TerrainChunk *terrain_chunk_if_made(const Terrain *terrain, Cell cell);
// Brings what a chunk says of its cells up to date.
void terrain_chunk_note_kinds(TerrainChunk *chunk);
