// The ground is shown as square tiles, in levels of zoom. Each tile covers four of the next finer level.
#pragma once

#include "maps/terrain.h"

enum {
    TILE_SIDE = 256,
    TILE_GUTTER = 2, // pixels of the neighbours on each side, for filtering
    TILE_PICTURE_SIDE = TILE_SIDE + 2 * TILE_GUTTER,
    TILE_FINEST_LEVEL = 2,    // 64 pixels for a metre
    TILE_COARSEST_LEVEL = 16, // holds the largest sector
};

// Covers 2^level metres each way, from (x, y) times that.
typedef struct {
    int32_t level, x, y;
} TileKey;

// TILE_PICTURE_SIDE squared opaque pixels, as 0xAARRGGBB. Release with g_free.
uint32_t *tile_picture_paint(const Terrain *terrain, TileKey key);
