#include "server/host/store/entrants.h"

#include "lobby/elo.h"

#include <glib/gi18n.h>

#define NO_SUCH_ENTRANT N_("There is no such stored colony or machine.")

bool entrants_register_stock(Database *database, LadderKind ladder, const char *name, const char *description,
                             GError **error) {
    return database_run(database,
                        "INSERT INTO colonies (ladder, name, description, rating) VALUES (?, ?, ?, ?) "
                        "ON CONFLICT DO UPDATE SET description = excluded.description",
                        json_pack("[issi]", ladder, name, description, ELO_START), error);
}

static bool check_quota(Database *database, PlayerId owner, LadderKind ladder, EntrantQuota quota, GError **error) {
    static const struct {
        const char *too_many, *no_room;
    } REFUSALS[LADDER_COUNT] = {
        [LADDER_COLONIES] = {N_("You have stored as many colonies as this server allows. Delete one first."),
                             N_("This server has no room for more stored colonies.")},
        [LADDER_MACHINES] = {N_("You have stored as many machines as this server allows. Delete one first."),
                             N_("This server has no room for more stored machines.")},
    };
    json_auto_t *rows = database_query(database,
                                       "SELECT (SELECT count(*) FROM colonies WHERE ladder = ? AND ifnull(owner, 0) = "
                                       "?) AS owned, sum(length(archive)) AS bytes FROM colonies",
                                       json_pack("[iI]", ladder, (json_int_t)owner), error);
    if (!rows)
        return false;
    if (row_integer(json_array_get(rows, 0), "owned") > quota.per_player)
        return error_set(error, "%s", REFUSALS[ladder].too_many);
    return row_integer(json_array_get(rows, 0), "bytes") <= quota.total_bytes ||
           error_set(error, "%s", REFUSALS[ladder].no_room);
}

bool entrants_store(Database *database, PlayerId owner, const Entrant *entrant, const char *description,
                    EntrantQuota quota, GError **error) {
    if (!database_begin(database, error))
        return false;
    const bool stored =
        database_run(
            database, "DELETE FROM colonies WHERE ladder = ? AND ifnull(owner, 0) = ? AND name = ? AND archive != ?",
            json_pack("[iIso]", entrant->ladder, (json_int_t)owner, entrant->name, blob_parameter(entrant->archive)),
            error) &&
        database_run(database,
                     "INSERT INTO colonies (ladder, owner, name, description, rating, archive) "
                     "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                     json_pack("[iIssio]", entrant->ladder, (json_int_t)owner, entrant->name, description, ELO_START,
                               blob_parameter(entrant->archive)),
                     error) &&
        check_quota(database, owner, entrant->ladder, quota, error);
    return database_end(database, stored, error);
}

bool entrants_delete(Database *database, int64_t id, PlayerId owner, LadderKind *ladder, GError **error) {
    int64_t found = LADDER_PLAYERS;
    const bool has_run = database_number(
        database, "DELETE FROM colonies WHERE id = ? AND owner IS NOT NULL AND ? IN (owner, 0) RETURNING ladder",
        json_pack("[II]", (json_int_t)id, (json_int_t)owner), &found, error);
    *ladder = (LadderKind)found;
    return has_run && (found != LADDER_PLAYERS || error_set(error, "%s", NO_SUCH_ENTRANT));
}

bool entrants_fetch(Database *database, int64_t id, Entrant *entrant, GError **error) {
    json_auto_t *rows =
        database_query(database, "SELECT name, rating, games, archive, ladder FROM colonies WHERE id = ?",
                       json_pack("[I]", (json_int_t)id), error);
    const json_t *row = json_array_get(rows, 0);
    *entrant = (Entrant){.id = id,
                         .ladder = (LadderKind)row_integer(row, "ladder"),
                         .rating = (uint32_t)row_integer(row, "rating"),
                         .games = row_integer(row, "games"),
                         .archive = row_blob(row, "archive")};
    g_strlcpy(entrant->name, row_text(row, "name"), sizeof entrant->name);
    return rows && (row || error_set(error, "%s", NO_SUCH_ENTRANT));
}

json_t *entrants_ladder(Database *database, LadderKind ladder, int64_t count, PlayerId player, GError **error) {
    return database_query(database,
                          "SELECT c.id, c.name, owner, p.name AS owner_name, c.rating, c.games, c.wins, description "
                          "FROM colonies c LEFT JOIN players p ON p.id = owner WHERE ladder = ?1 AND (c.id IN "
                          "(SELECT id FROM colonies WHERE ladder = ?1 ORDER BY rating DESC, id LIMIT ?2) "
                          "OR ifnull(owner, 0) IN (0, ?3)) ORDER BY c.rating DESC, c.id",
                          json_pack("[iII]", ladder, (json_int_t)count, (json_int_t)player), error);
}

// With a `first` of 0, there is no such entrant.
static bool draw_opponent(Database *database, LadderKind ladder, int64_t first, Entrant pair[2], GError **error) {
    int64_t second = 0;
    return database_number(database, "SELECT id FROM colonies WHERE ladder = ? AND id != ? ORDER BY random() LIMIT 1",
                           json_pack("[iI]", ladder, (json_int_t)first), &second, error) &&
           entrants_fetch(database, first, &pair[0], error) && entrants_fetch(database, second, &pair[1], error);
}

bool entrants_draw_pair(Database *database, LadderKind ladder, Entrant pair[2], GError **error) {
    int64_t first = 0;
    return database_number(database, "SELECT id FROM colonies WHERE ladder = ? ORDER BY random() LIMIT 1",
                           json_pack("[i]", ladder), &first, error) &&
           draw_opponent(database, ladder, first, pair, error);
}

bool entrants_draw_newcomer(Database *database, LadderKind ladder, int64_t games, Entrant pair[2], GError **error) {
    int64_t first = 0;
    pair[0] = pair[1] = (Entrant){0};
    return database_number(database,
                           "SELECT id FROM colonies WHERE ladder = ?1 AND games < ?2 AND EXISTS (SELECT 1 FROM "
                           "colonies WHERE ladder = ?1 AND ifnull(owner, 0) > 0) ORDER BY random() LIMIT 1",
                           json_pack("[iI]", ladder, (json_int_t)games), &first, error) &&
           (first == 0 || draw_opponent(database, ladder, first, pair, error));
}

bool entrants_rate(Database *database, const Entrant pair[2], double score, GError **error) {
    const double lead = (double)pair[0].rating - pair[1].rating;
    return database_run(
        database,
        "UPDATE colonies SET rating = max(1, rating + iif(id = ?1, ?3, -?6)), games = games + 1, "
        "wins = wins + iif(id = ?1, ?4, ?5) WHERE id IN (?1, ?2) AND (SELECT count(*) FROM colonies WHERE id IN (?1, "
        "?2)) = 2",
        json_pack("[IIibbi]", (json_int_t)pair[0].id, (json_int_t)pair[1].id, elo_change(lead, score, pair[0].games),
                  score == 1, score == 0, elo_change(lead, score, pair[1].games)),
        error);
}
