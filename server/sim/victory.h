// How a match ends, and the rules that keep it from stalling.
#pragma once

#include "server/sim/core/state.h"

// Stage 1: dooms the units of colonies that have resigned.
void victory_take_resignations(World *world);
// At the end of the tick.
void victory_judge(World *world);
