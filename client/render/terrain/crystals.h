// Draws the rare deposits that the side knows, as outcrops of crystals.
#pragma once

#include "client/render/stage.h"

#define CRYSTALS_RADIUS_M 3.6F

Colour resource_colour(RareResource resource);

void crystals_draw(const Stage *stage);
// The sign for one that is too small on screen for its own shape.
void crystals_draw_sign(Batch *batch, Vec2 centre, float radius, RareResource resource);
