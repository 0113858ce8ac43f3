// What a traveller does when it gets no nearer: it settles among those who have arrived, notes what is in its way and
// asks for another route, backs off, and in the end gives up.
#pragma once

#include "server/sim/motion/pilot_state.h"

// Also marks the neighbours that it means to come up against. Returns false if the journey is over.
bool patience_review(const Pilot *pilot);
