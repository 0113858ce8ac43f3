#include "server/host/store/results.h"

#include "lobby/elo.h"

#include <inttypes.h>

static const char *const OUTCOMES[] = {
    [M44__MATCH_RESULT__END__STOPPED] = "stopped", [M44__MATCH_RESULT__END__DESTROYED] = "destroyed",
    [M44__MATCH_RESULT__END__TIME] = "time",       [M44__MATCH_RESULT__END__STALLED] = "stalled",
    [M44__MATCH_RESULT__END__JUDGED] = "judged",
};

static json_t *integer_or_null(bool present, uint64_t value) {
    return present ? json_integer((json_int_t)value) : json_null();
}

static bool replay_size(Database *database, int64_t recording, int64_t *size, GError **error) {
    return database_number(
        database, "SELECT start + length(bytes) FROM replay_pieces WHERE recording = ? ORDER BY start DESC LIMIT 1",
        json_pack("[I]", (json_int_t)recording), size, error);
}

static bool add_colony(Database *database, json_int_t match, int index, const Slot *slot,
                       const M44__ColonyResult *colony, GError **error) {
    return database_run(database,
                        "INSERT INTO match_colonies (match, slot, player, name, colony, team, won, resigned, mined_t, "
                        "built, lost, killed, faults) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                        json_pack("[IiossibbIIIII]", match, index,
                                  integer_or_null(slot->player != NO_PLAYER, slot->player), slot->name, slot->colony,
                                  (int)slot->settings.team, colony->won, colony->resigned, (json_int_t)colony->mined_t,
                                  (json_int_t)colony->built, (json_int_t)colony->lost, (json_int_t)colony->killed,
                                  (json_int_t)colony->faults),
                        error);
}

// There are two teams, and each counts as one player of its members' mean rating.
static bool rate(Database *database, const RoomState *room, const M44__MatchResult *result, Recorded *recorded,
                 GError **error) {
    const uint32_t first_team = room->slots[0].settings.team;
    double totals[2] = {0};
    int sizes[2] = {0};
    for (uint32_t i = 0; i < room->slot_count; i++) {
        int64_t rating = 0;
        if (!database_number(database, "SELECT rating FROM players WHERE id = ?",
                             json_pack("[I]", (json_int_t)room->slots[i].player), &rating, error))
            return false;
        totals[room->slots[i].settings.team != first_team] += (double)rating;
        sizes[room->slots[i].settings.team != first_team]++;
    }
    const double score = result->has_winning_team ? result->winning_team == first_team : 0.5;
    const double lead = totals[0] / sizes[0] - totals[1] / sizes[1];
    for (uint32_t i = 0; i < room->slot_count; i++) {
        const Slot *slot = &room->slots[i];
        int64_t games = 0;
        if (!database_number(database, "SELECT games FROM players WHERE id = ?",
                             json_pack("[I]", (json_int_t)slot->player), &games, error))
            return false;
        const int change = elo_change(lead, score, games);
        int64_t rating = 0;
        if (!database_number(database,
                             "UPDATE players SET rating = max(1, rating + ?), games = games + 1, wins = wins + ? WHERE "
                             "id = ? RETURNING rating",
                             json_pack("[ibI]", slot->settings.team == first_team ? change : -change,
                                       result->colonies[i]->won, (json_int_t)slot->player),
                             &rating, error))
            return false;
        recorded->ratings[i] = (uint32_t)rating;
    }
    return true;
}

bool results_add(Database *database, int64_t recording, const RoomState *room, const M44__MatchResult *result,
                 Recorded *recorded, GError **error) {
    g_assert(result->n_colonies >= room->slot_count);
    *recorded = (Recorded){0};
    const uint64_t sector = result->has_sector ? result->sector : room->options.sector;
    const bool rated = room->options.rated && result->end != M44__MATCH_RESULT__END__STOPPED;
    int64_t replay_bytes = 0;
    bool added = replay_size(database, recording, &replay_bytes, error) &&
                 database_number(database,
                                 "INSERT INTO matches (room, sector, width_m, height_m, ended, ticks, outcome, "
                                 "winning_team, rated, recording, "
                                 "replay_bytes) VALUES (?, ?, ?, ?, unixepoch(), ?, ?, ?, ?, ?, ?) RETURNING id",
                                 json_pack("[soiiIsobII]", room->name, json_sprintf("%" PRIu64, sector),
                                           (int)room->options.width_m, (int)room->options.height_m,
                                           (json_int_t)result->ticks, OUTCOMES[result->end],
                                           integer_or_null(result->has_winning_team, result->winning_team), rated,
                                           (json_int_t)recording, (json_int_t)replay_bytes),
                                 &recorded->match, error);
    for (size_t i = 0; added && i < room->slot_count; i++)
        added = add_colony(database, recorded->match, (int)i, &room->slots[i], result->colonies[i], error);
    return added && (!rated || rate(database, room, result, recorded, error));
}

#define RESULT_COLUMNS                                                                                              \
    "SELECT id, datetime(ended, 'unixepoch') AS ended, ended AS ended_unix_s, room, sector, ticks, outcome,"        \
    " (SELECT substr(group_concat(name, ', '), 1, ?3) FROM match_colonies WHERE match = id AND won) AS winners,"    \
    " (SELECT substr(group_concat(name, ', '), 1, ?3) FROM match_colonies WHERE match = id AND NOT won) AS others," \
    " replay_bytes FROM matches WHERE id < ?1 "

json_t *results_list(Database *database, int64_t before, int64_t count, bool with_replays_only, GError **error) {
    return database_query(database,
                          with_replays_only ? RESULT_COLUMNS "AND replay_bytes > 0 ORDER BY id DESC LIMIT ?2"
                                            : RESULT_COLUMNS "ORDER BY id DESC LIMIT ?2",
                          json_pack("[IIi]", (json_int_t)before, (json_int_t)count, MAX_CHAT_CHARACTERS), error);
}

json_t *results_ladder(Database *database, int64_t count, PlayerId player, GError **error) {
    return database_query(
        database,
        "SELECT id, name, rating, games, wins FROM players WHERE games > 0 AND id IN "
        "(SELECT * FROM (SELECT id FROM players WHERE games > 0 ORDER BY rating DESC LIMIT ?) UNION SELECT ?) "
        "ORDER BY rating DESC, id",
        json_pack("[II]", (json_int_t)count, (json_int_t)player), error);
}

// ---- Replays

bool replays_append(Database *database, int64_t recording, size_t start, GBytes *bytes, GError **error) {
    int64_t size = 0;
    return replay_size(database, recording, &size, error) &&
           ((size_t)size != start || g_bytes_get_size(bytes) == 0 ||
            database_run(database, "INSERT INTO replay_pieces (recording, start, bytes) VALUES (?, ?, ?)",
                         json_pack("[IIo]", (json_int_t)recording, (json_int_t)start, blob_parameter(bytes)), error));
}

GBytes *replays_read(Database *database, int64_t match, size_t start, size_t enough, GError **error) {
    json_auto_t *rows =
        database_query(database,
                       "SELECT bytes FROM matches JOIN replay_pieces USING (recording) WHERE id = ?1 AND start >= ?2 "
                       "AND start < ?2 + ?3 ORDER BY start",
                       json_pack("[III]", (json_int_t)match, (json_int_t)start, (json_int_t)enough), error);
    if (!rows)
        return NULL;
    GByteArray *pieces = g_byte_array_new();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        g_autoptr(GBytes) piece = row_blob(json_array_get(rows, i), "bytes");
        g_byte_array_append(pieces, g_bytes_get_data(piece, NULL), (guint)g_bytes_get_size(piece));
    }
    return g_byte_array_free_to_bytes(pieces);
}

bool replays_prune(Database *database, int64_t quota_bytes, GError **error) {
    int64_t last = 0;
    return database_number(database,
                           "SELECT id FROM (SELECT id, sum(replay_bytes) OVER (ORDER BY id DESC) AS total FROM matches "
                           "WHERE replay_bytes > 0) WHERE total > ? ORDER BY id DESC LIMIT 1",
                           json_pack("[I]", (json_int_t)quota_bytes), &last, error) &&
           database_run(database,
                        "DELETE FROM replay_pieces WHERE recording IN (SELECT recording FROM matches WHERE "
                        "replay_bytes > 0 AND id <= ?)",
                        json_pack("[I]", (json_int_t)last), error) &&
           database_run(database, "UPDATE matches SET replay_bytes = 0 WHERE replay_bytes > 0 AND id <= ?",
                        json_pack("[I]", (json_int_t)last), error);
}
