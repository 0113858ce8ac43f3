#pragma once

#include "server/sim/core/state.h"

// Records an effect for the screen, if anyone watches, with the sides that see each of its ends.
void effect_record(World *world, Effect effect);
// One that shows a whole body.
void effect_record_at(World *world, EffectKind kind, const Body *body, int64_t power_j);
