// The melee that several benchmarks measure: two teams mixed in a square with 156 m2 for each unit and a 12 m rock
// every 64 m. Each unit runs data/bench/melee.mir, at 7.5 m/s, with a 50 m radar and a 37.5 m cannon.
#pragma once

#include "server/match/match.h"

enum { MELEE_MEASURED_SECONDS = 20 };

// Ten seconds in, which leaves out the warm-up.
Match *melee_new(int units, GError **error);
// Its colony's: the design and the module Roamer.
Bundle *melee_files(const Rules *rules, GError **error);
