// The veil over what a side cannot see now, and the darkness over what it has never seen: one small texture, stretched
// over an area. Its cost follows the area's size on screen, whatever the zoom and the number of units.
#pragma once

#include "client/render/stage.h"

typedef struct Fog Fog;

// `darkness`, up to 1, is how much of the ground that the veil leaves is hidden where it is unexplored.
Fog *fog_new(SDL_Renderer *renderer, float darkness);
void fog_free(Fog *fog);

// Works out the fog over `area`, with texels of `least_texel_m` or up to twice that.
void fog_update(Fog *fog, const View *view, WorldRect area, double least_texel_m, float elapsed_seconds);
// Draws the part that lies over `area`, which is shown at `place`. Once a frame at most.
void fog_draw(Fog *fog, Batch *batch, WorldRect area, Rect place);
