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

    ChunkPage **pages; // the cache: squares of chunks, each NULL until one of its chunks is read
    int32_t pages_across, pages_down;
    TerrainChunk outside;
};
