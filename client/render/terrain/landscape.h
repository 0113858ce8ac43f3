// The terrain as a view tells it: the map, and the changes or unknown land that the side has seen.
#pragma once

#include "maps/terrain.h"
#include "protocol/view/view.h"

typedef struct Landscape Landscape;

// The map before any change. It is plain while it is still arriving, or if it is damaged.
Terrain *landscape_first_terrain(const View *view);

Landscape *landscape_new(const View *view);
void landscape_free(Landscape *landscape);

// Call once after each view_advance. What has changed is added to the terrain's log.
void landscape_update(Landscape *landscape, const View *view);
const Terrain *landscape_terrain(const Landscape *landscape);
