// What a traveller decides every few ticks: where along its route to aim, how to pass what is ahead, whether it has
// arrived, and what to do if it is getting nowhere. Between decisions it keeps its velocity.
#pragma once

#include "server/sim/motion/state.h"

enum { PILOT_INTERVAL_TICKS = 4 };

// Sets the mover's intent and aim, or ends the journey.
void pilot_steer(Motion *motion, BodyId id);
// After it has moved: ends the journey if it is at its spot, or in range.
void pilot_check_arrival(Motion *motion, BodyId id);
