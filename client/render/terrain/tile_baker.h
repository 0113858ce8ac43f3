// Paints tiles on a thread of its own, so that a frame never waits for one.
#pragma once

#include "client/render/terrain/tile_picture.h"
#include "maps/unknown_land.h"

typedef struct TileBaker TileBaker;

typedef struct {
    TileKey key;
    uint32_t *pixels;    // the taker's to free
    size_t change_count; // of the changes that it shows
    size_t learnt_count; // likewise, of the pieces of an unknown sector
} BakedTile;

// Takes the terrain.
TileBaker *tile_baker_new(Terrain *terrain);
void tile_baker_free(TileBaker *baker);

// These are done before the next tile is begun.
void tile_baker_learn(TileBaker *baker, const LandPiece *piece);
void tile_baker_change(TileBaker *baker, Cell cell, TerrainKind kind);
// Replaces the tiles that are wanted, the most urgent first. One that is under way or finished is not painted again.
void tile_baker_want(TileBaker *baker, const TileKey *keys, size_t count);
// False if none is finished.
bool tile_baker_take(TileBaker *baker, BakedTile *tile);
