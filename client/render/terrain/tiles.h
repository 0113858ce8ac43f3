// Draws the ground from a cache of tiles. Until a tile is ready, a part of a coarser one stands in for it.
#pragma once

#include "client/render/stage.h"
#include "maps/terrain.h"

typedef struct Tiles Tiles;

// Follows the changes to `terrain`, which must outlive it. Takes `unchanged`, a twin from before the first of them.
Tiles *tiles_new(SDL_Renderer *renderer, const Terrain *terrain, Terrain *unchanged);
void tiles_free(Tiles *tiles);

// Covers the window. Returns whether all of it is as sharp as it will get.
bool tiles_draw(Tiles *tiles, const Stage *stage);
