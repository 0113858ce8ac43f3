// Pause and speed, which the host has while no other person plays.
#pragma once

#include "protocol/session/session.h"

bool pace_is_adjustable(const Session *session);
bool pace_is_paused(const Session *session);
uint32_t pace_percent(const Session *session);

// These do nothing where the pace is not adjustable. `steps` is 1 for the next faster speed, and -1 for slower.
void pace_set_paused(Session *session, bool paused);
void pace_step(Session *session, int steps);
