// Matches that have ended, the ratings that follow from them, and their replays.
#pragma once

#include "common/room/room_state.h"
#include "protocol/schema/match.pb-c.h"
#include "server/host/store/database.h"

typedef struct {
    int64_t match;
    uint32_t ratings[MAX_COLONIES]; // by slot; 0 unless the match was rated
} Recorded;

// Call inside a transaction. The result's colonies are the room's slots.
bool results_add(Database *database, int64_t recording, const RoomState *room, const M44__MatchResult *result,
                 Recorded *recorded, GError **error);

// Newest first, from before a match. Rows have id, ended, ended_unix_s, room, sector, ticks, outcome, winners, others
// and replay_bytes.
json_t *results_list(Database *database, int64_t before, int64_t count, bool with_replays_only, GError **error);

// People who have played a rated match, best first: the top `count`, and `player`. Rows have id, name, rating, games
// and wins.
json_t *results_ladder(Database *database, int64_t count, PlayerId player, GError **error);

// A piece that does not follow the last one is dropped, so a replay may be cut short but has no gap.
bool replays_append(Database *database, int64_t recording, size_t start, GBytes *bytes, GError **error);

// Whole pieces of an ended match's replay, from `start` until they pass `enough` bytes. Empty past the end, and where
// there is no replay.
GBytes *replays_read(Database *database, int64_t match, size_t start, size_t enough, GError **error);

// Deletes the oldest replays until the rest fit.
bool replays_prune(Database *database, int64_t quota_bytes, GError **error);
