// Keeps what each side believes about the ground in step with what it sees.
#pragma once

#include "server/sim/motion/state.h"

// Once a tick: takes in the terrain's changes, and has each side look again at what it may be wrong about.
void survey_update(Motion *motion);

// A traveller that is held up notes the things in sight that stand still and will not give way to it. Returns whether
// any was news to its side.
bool survey_note_obstacles(Motion *motion, BodyId id);
