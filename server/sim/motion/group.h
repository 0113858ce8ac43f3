// Bodies sent to one point together: each is given a place of its own round it, and all a common pace.
#pragma once

#include "server/sim/motion/state.h"

// Takes the colony's new orders.
void groups_form(Motion *motion, Roster *roster);
