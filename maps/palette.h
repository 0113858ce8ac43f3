// The colours of the ground, as 0xRRGGBB, for previews, legends and the battlefield alike.
#pragma once

#include "maps/terrain_kind.h"

// The one colour that stands for a kind, as in a legend.
uint32_t terrain_kind_rgb(TerrainKind kind);
