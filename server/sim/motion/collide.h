// Stage 4: each move is made against the bodies as they then stand, so overlap is never made.
#pragma once

#include "server/sim/motion/state.h"

// Makes the tick's moves, and lists the steps taken.
void collide_moves(Motion *motion);
