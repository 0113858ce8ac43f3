// What a machine's radar finds. unit_senses is here too.
#pragma once

#include "server/sim/core/armoury.h"

// Whether a jammer of the target's side hides it from a radar at that place.
bool sensors_are_jammed(const World *world, Point radar, const Mech *target);
