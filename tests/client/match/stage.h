// A small match for the match screen's tests: a person and an idle enemy on a real sector, with units put near the
// person's base. The person's colony has the module Drill, whose algorithms take every type of argument.
#pragma once

#include "tests/server/match/fixture.h"

Match *stage_new(void);

// At that many metres from the person's base. Slot 0 is the person's, and has the design Cadet, which runs Drill.
ObjectId stage_spawn(Match *match, size_t slot, const char *design, int32_t x_m, int32_t y_m);
