// Paints tiles on a thread of its own, so that a frame never waits for one.
#pragma once

#include "client/render/terrain/tile_picture.h"

typedef struct TileBaker TileBaker;

typedef struct {
    TileKey key;
    uint32_t *pixels;    // the taker's to free
    size_t change_count; // of the changes that it shows
} BakedTile;

// Takes the terrain.
TileBaker *tile_baker_new(Terrain *terrain);
void tile_baker_free(TileBaker *baker);

// Changes a cell, before the next tile is begun.
void tile_baker_change(TileBaker *baker, Cell cell, TerrainKind kind);
// Replaces the tiles that are wanted, the most urgent first. One that is under way or finished is not painted again.
void tile_baker_want(TileBaker *baker, const TileKey *keys, size_t count);
// False if none is finished.
bool tile_baker_take(TileBaker *baker, BakedTile *tile);
