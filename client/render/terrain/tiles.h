// Draws the ground from a cache of tiles. Until a tile is ready, a part of a coarser one stands in for it.
#pragma once

#include "client/render/stage.h"
#include "maps/terrain.h"

typedef struct Tiles Tiles;

// Takes the terrain.
Tiles *tiles_new(SDL_Renderer *renderer, Terrain *terrain);
void tiles_free(Tiles *tiles);

// Covers the window. Returns whether all of it is as sharp as it will get.
bool tiles_draw(Tiles *tiles, const Stage *stage);
