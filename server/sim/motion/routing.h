// Gives routes to the bodies that want them, in turn, within a budget that each colony has to itself.
#pragma once

#include "server/sim/motion/state.h"

void routing_serve(Motion *motion, Roster *roster);
