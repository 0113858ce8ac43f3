// A match of stock colonies, in two teams, in a sector of 1,024 m. It is played for 15 minutes, or to its end.
#pragma once

#include "server/match/match.h"

typedef struct {
    GBytes *save;   // of its last whole minute; the first slot is a person's, whose army runs Main
    GBytes *replay; // all of it
} LongMatch;

// At its first tick, for whoever plays it otherwise.
Match *long_match_start(int colonies, GError **error);

bool long_match_play(LongMatch *played, int colonies, GError **error);
void long_match_clear(LongMatch *played);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LongMatch, long_match_clear)
