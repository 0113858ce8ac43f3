// Which effects the things on screen set off.
#pragma once

#include "client/render/effects/particles.h"
#include "client/render/units/cast.h"

// Call once a frame, after the view has advanced and the cast has been gathered.
void triggers_run(Particles *particles, const Stage *stage, const Cast *cast);
