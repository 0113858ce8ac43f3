// The whole sector in a small rectangle.
#pragma once

#include "client/render/stage.h"
#include "client/render/terrain/roads.h"
#include "maps/terrain.h"

typedef struct Minimap Minimap;

Minimap *minimap_new(SDL_Renderer *renderer, const Terrain *terrain);
void minimap_free(Minimap *minimap);

// `elapsed_seconds` is real time.
void minimap_update(Minimap *minimap, const Stage *stage, float elapsed_seconds);
void minimap_draw(const Minimap *minimap, const Stage *stage, const RoadMap *roads, Rect place);
