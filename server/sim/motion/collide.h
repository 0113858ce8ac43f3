// Stage 4: each move is made against the bodies as they then stand, so overlap is never made.
#pragma once

#include "server/sim/motion/state.h"

// Makes the tick's moves. `may_meet` is false if no two bodies are near enough to touch in this tick.
void collide_moves(Motion *motion, bool may_meet);
