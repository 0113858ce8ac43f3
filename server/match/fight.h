// A fight: a match of machines, one in each slot, on a small field among obstacles. The last team standing wins; at the
// time limit, the one with the greater share of its hit points left. Everyone sees everything, as a spectator does.
#pragma once

#include "server/match/match.h"

typedef enum { FIGHT_START_FACING, FIGHT_START_RANDOM } FightStart;

// Makes a set-up into a fight's, ready for match_new. Its slots are seated already, with their teams, and with colonies
// that are machines (see common/colony/garage.h). `sector` seeds the field, the starts and all chance; a time
// limit of 0 becomes the usual one. It fails, in words for the player, unless there are two teams or more, each of
// MAX_FIGHT_TEAM machines at most, and MAX_FIGHT_MACHINES in all. Afterwards it serves for any `sector`.
bool fight_prepare(MatchSetup *setup, FightStart start, GError **error);

// Frees `last`, which may be NULL, and begins the next round. A field that is unchanged is not made again.
Match *fight_next_round(Match *last, const MatchSetup *setup, GError **error);
