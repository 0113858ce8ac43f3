// Whether a body fits at a place.
#pragma once

#include "server/sim/motion/state.h"

// `self` is the slot to overlook, or BODY_NONE.
bool room_among_bodies(const Motion *motion, const Body *body, BodyId self);
// Within the sector, and if on the ground, clear of what it cannot cross.
bool room_on_ground(const Motion *motion, const Body *body, Footing footing);

// The body that the spec describes, with no field.
Body room_body_of(const Motion *motion, const BodySpec *spec);
