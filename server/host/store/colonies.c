#include "server/host/store/colonies.h"

#include "lobby/elo.h"

#include <glib/gi18n.h>

#define NO_SUCH_COLONY N_("There is no such stored colony.")

bool colonies_register_stock(Database *database, const char *name, const char *description, GError **error) {
    return database_run(database,
                        "INSERT INTO colonies (name, description, rating) VALUES (?, ?, ?) "
                        "ON CONFLICT DO UPDATE SET description = excluded.description",
                        json_pack("[ssi]", name, description, ELO_START), error);
}

static bool check_quota(Database *database, PlayerId owner, ColonyQuota quota, GError **error) {
    json_auto_t *rows =
        database_query(database, "SELECT sum(owner = ?) AS owned, sum(length(archive)) AS bytes FROM colonies",
                       json_pack("[I]", (json_int_t)owner), error);
    if (!rows)
        return false;
    if (row_integer(json_array_get(rows, 0), "owned") > quota.per_player)
        return error_set(error, "%s", N_("You have stored as many colonies as this server allows. Delete one first."));
    return row_integer(json_array_get(rows, 0), "bytes") <= quota.total_bytes ||
           error_set(error, "%s", N_("This server has no room for more stored colonies."));
}

bool colonies_store(Database *database, PlayerId owner, const char *name, const char *description, GBytes *archive,
                    ColonyQuota quota, GError **error) {
    if (!database_begin(database, error))
        return false;
    const bool stored =
        database_run(database, "DELETE FROM colonies WHERE ifnull(owner, 0) = ? AND name = ? AND archive != ?",
                     json_pack("[Iso]", (json_int_t)owner, name, blob_parameter(archive)), error) &&
        database_run(database,
                     "INSERT INTO colonies (owner, name, description, rating, archive) VALUES (?, ?, ?, ?, ?) ON "
                     "CONFLICT DO NOTHING",
                     json_pack("[Issio]", (json_int_t)owner, name, description, ELO_START, blob_parameter(archive)),
                     error) &&
        check_quota(database, owner, quota, error);
    return database_end(database, stored, error);
}

bool colonies_delete(Database *database, int64_t id, PlayerId owner, GError **error) {
    int64_t found = 0;
    return database_number(database,
                           "DELETE FROM colonies WHERE id = ? AND owner IS NOT NULL AND ? IN (owner, 0) RETURNING 1",
                           json_pack("[II]", (json_int_t)id, (json_int_t)owner), &found, error) &&
           (found || error_set(error, "%s", NO_SUCH_COLONY));
}

bool colonies_fetch(Database *database, int64_t id, StoredColony *colony, GError **error) {
    json_auto_t *rows = database_query(database, "SELECT name, rating, archive FROM colonies WHERE id = ?",
                                       json_pack("[I]", (json_int_t)id), error);
    const json_t *row = json_array_get(rows, 0);
    *colony =
        (StoredColony){.id = id, .rating = (uint32_t)row_integer(row, "rating"), .archive = row_blob(row, "archive")};
    g_strlcpy(colony->name, row_text(row, "name"), sizeof colony->name);
    return rows && (row || error_set(error, "%s", NO_SUCH_COLONY));
}

json_t *colonies_ladder(Database *database, int64_t count, PlayerId player, GError **error) {
    return database_query(
        database,
        "SELECT c.id, c.name, owner, p.name AS owner_name, c.rating, c.games, c.wins, description "
        "FROM colonies c LEFT JOIN players p ON p.id = owner "
        "WHERE c.id IN (SELECT id FROM colonies ORDER BY rating DESC, id LIMIT ?) OR ifnull(owner, 0) IN (0, ?) "
        "ORDER BY c.rating DESC, c.id",
        json_pack("[II]", (json_int_t)count, (json_int_t)player), error);
}

bool colonies_draw_pair(Database *database, StoredColony pair[2], GError **error) {
    json_auto_t *rows = database_query(database, "SELECT id FROM colonies ORDER BY random() LIMIT 2", NULL, error);
    return rows && colonies_fetch(database, row_integer(json_array_get(rows, 0), "id"), &pair[0], error) &&
           colonies_fetch(database, row_integer(json_array_get(rows, 1), "id"), &pair[1], error);
}

bool colonies_rate(Database *database, const StoredColony pair[2], double score, GError **error) {
    const int change = elo_change((double)pair[0].rating - pair[1].rating, score);
    return database_run(
        database,
        "UPDATE colonies SET rating = max(1, rating + iif(id = ?1, ?3, -?3)), games = games + 1, "
        "wins = wins + iif(id = ?1, ?4, ?5) WHERE id IN (?1, ?2) AND (SELECT count(*) FROM colonies WHERE id IN (?1, "
        "?2)) = 2",
        json_pack("[IIibb]", (json_int_t)pair[0].id, (json_int_t)pair[1].id, change, score == 1, score == 0), error);
}
