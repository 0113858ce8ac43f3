// Draws the borders of what the known sites claim, in their colonies' colours.
#pragma once

#include "client/render/stage.h"

// With `is_tinted`, the ground within them takes the colour too.
void territory_draw(const Stage *stage, bool is_tinted);
