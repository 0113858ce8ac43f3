#include "server/host/store/records.h"

#include <inttypes.h>

static const char *const OUTCOMES[] = {
    [M44__MATCH_RESULT__END__STOPPED] = "stopped",
    [M44__MATCH_RESULT__END__DESTROYED] = "destroyed",
    [M44__MATCH_RESULT__END__TIME] = "time",
    [M44__MATCH_RESULT__END__STALLED] = "stalled",
};

// For a statement that returns one row's id; 0 if it fails.
static json_int_t query_id(Database *database, const char *sql, json_t *parameters, GError **error) {
    json_auto_t *rows = database_query(database, sql, parameters, error);
    return json_integer_value(json_object_get(json_array_get(rows, 0), "id"));
}

bool records_visit(Database *database, const Fingerprint *key, const char *name, PlayerId *player, GError **error) {
    // A known player is let in even when the visit cannot be written down, as on a full disk.
    *player = query_id(database, "SELECT id FROM players WHERE fingerprint = ?", json_pack("[s]", key->text), NULL);
    if (*player != NO_PLAYER) {
        database_run(database, "UPDATE players SET name = ?, last_seen = unixepoch() WHERE fingerprint = ?",
                     json_pack("[ss]", name, key->text), NULL);
        return true;
    }
    *player = query_id(database,
                       "INSERT INTO players (fingerprint, name, first_seen, last_seen) "
                       "VALUES (?, ?, unixepoch(), unixepoch()) RETURNING id",
                       json_pack("[ss]", key->text, name), error);
    return *player != NO_PLAYER;
}

static json_t *integer_or_null(bool present, uint64_t value) {
    return present ? json_integer((json_int_t)value) : json_null();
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

static bool add_match(Database *database, const RoomState *room, const M44__MatchResult *result, GError **error) {
    const json_int_t match =
        query_id(database,
                 "INSERT INTO matches (room, sector, width_m, height_m, ended, ticks, outcome, winning_team) "
                 "VALUES (?, ?, ?, ?, unixepoch(), ?, ?, ?) RETURNING id",
                 json_pack("[soiiIso]", room->name, json_sprintf("%" PRIu64, room->options.sector),
                           (int)room->options.width_m, (int)room->options.height_m, (json_int_t)result->ticks,
                           OUTCOMES[result->end], integer_or_null(result->has_winning_team, result->winning_team)),
                 error);
    bool added = match != 0;
    for (size_t i = 0; added && i < result->n_colonies; i++)
        added = add_colony(database, match, (int)i, &room->slots[i], result->colonies[i], error);
    return added;
}

bool records_add_result(Database *database, const RoomState *room, const M44__MatchResult *result, GError **error) {
    g_assert(result->n_colonies == room->slot_count);
    return database_begin(database, error) && database_end(database, add_match(database, room, result, error), error);
}

json_t *records_latest_results(Database *database, int64_t count, GError **error) {
    return database_query(
        database,
        "SELECT id, datetime(ended, 'unixepoch') AS ended, room, sector, ticks, outcome,"
        "  (SELECT group_concat(name, ', ') FROM match_colonies WHERE match = id AND won) AS winners,"
        "  (SELECT group_concat(name, ', ') FROM match_colonies WHERE match = id AND NOT won) AS others "
        "FROM matches ORDER BY id DESC LIMIT ?",
        json_pack("[I]", (json_int_t)count), error);
}

bool records_is_operator(Database *database, const Fingerprint *key, bool *is_operator, GError **error) {
    json_auto_t *rows =
        database_query(database, "SELECT 1 FROM operators WHERE fingerprint = ?", json_pack("[s]", key->text), error);
    *is_operator = json_array_size(rows) > 0;
    return rows != NULL;
}

bool records_grant(Database *database, const Fingerprint *key, const char *label, GError **error) {
    return database_run(database,
                        "INSERT INTO operators (fingerprint, label, granted) VALUES (?, ?, unixepoch()) "
                        "ON CONFLICT DO UPDATE SET label = excluded.label",
                        json_pack("[ss]", key->text, label), error);
}

bool records_revoke(Database *database, const Fingerprint *key, GError **error) {
    json_auto_t *rows = database_query(database, "DELETE FROM operators WHERE fingerprint = ? RETURNING 1",
                                       json_pack("[s]", key->text), error);
    return rows && (json_array_size(rows) > 0 || error_set(error, "%s has not been granted", key->text));
}

json_t *records_operators(Database *database, GError **error) {
    return database_query(database,
                          "SELECT fingerprint, label, datetime(granted, 'unixepoch') AS granted FROM operators "
                          "ORDER BY operators.granted, fingerprint",
                          NULL, error);
}
