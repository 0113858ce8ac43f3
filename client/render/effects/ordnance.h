// Machines' bullets, missiles, flares and mines, and the waves of their jammers.
#pragma once

#include "client/render/effects/stamps.h"
#include "client/render/units/cast.h"

// Mines, which lie under the machines.
void ordnance_draw_laid(const Stage *stage);
// What shines. The batch must be adding light.
void ordnance_draw_light(const Stage *stage, const Stamps *stamps, const Cast *cast);
