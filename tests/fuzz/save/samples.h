// Small matches of every kind, each stopped where much is under way.
#pragma once

#include "server/match/match.h"

enum { SAMPLE_COUNT = 6 };

void samples_make(Match *matches[SAMPLE_COUNT]);
