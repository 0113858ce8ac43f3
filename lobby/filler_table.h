// A room's one table of Filler: who may sit and pick. A call that fails changes nothing, and its error is a sentence
// for the player. `seed` deals the board, if the call begins a game. A computer answers within the call.
#pragma once

#include "lobby/filler.h"
#include "lobby/room.h"

bool filler_table_open(FillerTable *table, const Room *room, PlayerId actor, FillerOpponent opponent, uint64_t seed,
                       GError **error);
bool filler_table_join(FillerTable *table, PlayerId actor, uint64_t seed, GError **error);
// After a result. The seats take turns to begin.
bool filler_table_play_again(FillerTable *table, PlayerId actor, uint64_t seed, GError **error);
// A pick that was made before the latest one arrived is ignored: `picks` is the table's as the actor saw it.
bool filler_table_pick(FillerTable *table, PlayerId actor, uint32_t picks, uint32_t colour, GError **error);
// Whoever stays waits for another opponent. The room's host can also clear a table at which others sit.
bool filler_table_leave(FillerTable *table, const Room *room, PlayerId actor, GError **error);

// Unseats those who have left the room, and everybody once its match starts. Returns whether that changed anything.
bool filler_table_review(FillerTable *table, const Room *room);

bool filler_table_seats(const FillerTable *table, PlayerId player);
