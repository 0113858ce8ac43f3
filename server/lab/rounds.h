// Rounds of one fight: what `arena` and its benchmark share.
#pragma once

#include "server/match/fight.h"

typedef struct {
    int64_t rounds;
    int64_t draws;
    int64_t machine_ticks; // a tick counts once for each machine that is alive in it
    int64_t wins[MAX_COLONIES];
    int64_t faults[MAX_COLONIES];
    uint64_t first_hash; // for whoever plays round 0 to note
} RoundsTally;

// Seats a machine in each slot, in a team of its own. A name is as for garage_load.
bool rounds_seat(MatchSetup *setup, const char *const *names, size_t count, GError **error);
// The match of one round, counted from 0, of a set-up that fight_prepare has made ready.
Match *rounds_begin(const MatchSetup *setup, uint64_t seed, uint64_t round, GError **error);
// Plays one tick, and counts the result if the round is then over.
void rounds_tick(Match *match, RoundsTally *tally);
// So many more whole rounds than the tally has.
bool rounds_play(const MatchSetup *setup, uint64_t seed, uint64_t rounds, RoundsTally *tally, GError **error);
