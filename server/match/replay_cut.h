// Shortening a replay, when its match has been taken back in time.
#pragma once

#include "server/match/match.h"

// Drops all that follows the match's present tick, and the commands given at it, so that a new Recorder can go on from
// there. The first `kept_bytes` are left as they are.
void replay_cut(GByteArray *replay, size_t kept_bytes, Match *match);
