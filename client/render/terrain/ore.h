// Draws the deposits that the side knows, shrinking as they are dug, and the concentrate that lies on the ground.
#pragma once

#include "client/render/stage.h"
#include "maps/terrain.h"

typedef struct Ore Ore;

// The terrain and the view must outlive it.
Ore *ore_new(SDL_Renderer *renderer, const Terrain *terrain, const View *view);
void ore_free(Ore *ore);

// Call once after each view_advance.
void ore_update(Ore *ore, const View *view);
void ore_draw(Ore *ore, const Stage *stage);

// The sign for a deposit that is too small on screen for its own shape.
void ore_draw_sign(Batch *batch, Vec2 centre, float radius);
