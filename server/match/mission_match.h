// What a mission adds to a match.
#pragma once

#include "server/match/match_state.h"

// Makes a set-up that has only its entrants whole: the mission's ground, limits, teams and parties.
bool mission_match_complete(MatchSetup *setup, GError **error);

// How the colony in that slot of a whole set-up begins.
const MissionParty *mission_match_party(const MatchSetup *setup, size_t slot);

// Changes a colony's set-up to the mission's. `*designs` then holds its designs, and `*home` its start.
void mission_match_furnish(const Match *match, size_t slot, ColonySetup *colony, GPtrArray *designs, Point *home);

// Gives a new match its starting metal and units.
bool mission_match_begin(Match *match, GError **error);

// The referee's turn, and the ends that need no referee: the time limit, and everyone's resigning.
void mission_match_tick(Match *match);
