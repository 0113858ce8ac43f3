// A match of stock colonies, in two teams, in a sector of 1,024 m. It is played for 15 minutes, or to its end.
#pragma once

#include "server/match/match.h"

enum { LONG_MATCH_MINUTES = 15 };

typedef struct {
    int colonies;
    int32_t side_m;   // 0 for the usual
    int variation;    // picks other colonies, in another sector
    bool is_peaceful; // all are allies, and ore grows back, so it has no end
} LongMatchPlan;

// At its first tick.
Match *long_match_start(LongMatchPlan plan, GError **error);

typedef struct {
    GBytes *save;   // of its last whole minute; the first slot is a person's, whose army runs Main
    GBytes *replay; // all of it
} LongMatch;

bool long_match_play(LongMatch *played, int colonies, GError **error);
void long_match_clear(LongMatch *played);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LongMatch, long_match_clear)
