#pragma once

#include "server/sim/core/state.h"

// Rotors take off when they have somewhere to go, land to rest, and come down when they run dry.
void flight_run(World *world, Colony *colony);
