#include "server/host/store/access.h"

#include "lobby/elo.h"

#include <inttypes.h>

enum { AUDIT_LINES_KEPT = 1000000 };

bool access_look_up(Database *database, const Fingerprint *key, const char *address, Access *access, GError **error) {
    json_auto_t *grants =
        database_query(database, "SELECT role FROM grants WHERE fingerprint = ?", json_pack("[s]", key->text), error);
    if (!grants)
        return false;
    *access = (Access){.role = role_named(row_text(json_array_get(grants, 0), "role"))};
    json_auto_t *sanctions = database_query(database,
                                            "SELECT kind, reason, ifnull(until, ?1) AS until FROM sanctions "
                                            "WHERE target IN (?2, ?3) AND ifnull(until, ?1) > unixepoch() ORDER BY 3",
                                            json_pack("[Iss]", (json_int_t)FOR_EVER, key->text, address), error);
    for (size_t i = 0; i < json_array_size(sanctions); i++) {
        const json_t *row = json_array_get(sanctions, i);
        if (g_str_equal(row_text(row, "kind"), "mute")) {
            access->muted_until = row_integer(row, "until");
        } else {
            access->banned_until = row_integer(row, "until");
            g_strlcpy(access->ban_reason, row_text(row, "reason"), sizeof access->ban_reason);
        }
    }
    return sanctions != NULL;
}

bool access_visit(Database *database, const Fingerprint *key, const char *name, PlayerId *player, uint32_t *rating,
                  GError **error) {
    json_auto_t *rows =
        database_query(database, "SELECT id, iif(games > 0, rating, 0) AS rating FROM players WHERE fingerprint = ?",
                       json_pack("[s]", key->text), error);
    if (!rows)
        return false;
    int64_t id = row_integer(json_array_get(rows, 0), "id");
    *rating = (uint32_t)row_integer(json_array_get(rows, 0), "rating");
    // A known player is let in even when the visit cannot be written down, as on a full disk.
    if (id != NO_PLAYER)
        database_run(database, "UPDATE players SET name = ?, last_seen = unixepoch() WHERE fingerprint = ?",
                     json_pack("[ss]", name, key->text), NULL);
    else
        database_number(database,
                        "INSERT INTO players (fingerprint, name, first_seen, last_seen, rating) "
                        "VALUES (?, ?, unixepoch(), unixepoch(), ?) RETURNING id",
                        json_pack("[ssi]", key->text, name, ELO_START), &id, error);
    *player = (PlayerId)id;
    return id != NO_PLAYER;
}

bool access_key_of_player(Database *database, PlayerId player, Fingerprint *key, GError **error) {
    json_auto_t *rows = database_query(database, "SELECT fingerprint FROM players WHERE id = ?",
                                       json_pack("[I]", (json_int_t)player), error);
    g_strlcpy(key->text, row_text(json_array_get(rows, 0), "fingerprint"), sizeof key->text);
    return rows && (*key->text || error_set(error, "there is no player %" PRIu64, player));
}

bool access_grant(Database *database, const Fingerprint *key, Role role, const char *label, GError **error) {
    return database_run(database,
                        "REPLACE INTO grants (fingerprint, role, label, granted) VALUES (?, ?, ?, unixepoch())",
                        json_pack("[sss]", key->text, role_name(role), label), error);
}

bool access_revoke(Database *database, const Fingerprint *key, GError **error) {
    int64_t found = 0;
    return database_number(database, "DELETE FROM grants WHERE fingerprint = ? RETURNING 1",
                           json_pack("[s]", key->text), &found, error) &&
           (found || error_set(error, "%s has not been granted", key->text));
}

json_t *access_grants(Database *database, GError **error) {
    return database_query(database,
                          "SELECT fingerprint, role, datetime(granted, 'unixepoch') AS granted, label FROM grants "
                          "ORDER BY grants.granted, fingerprint",
                          NULL, error);
}

bool access_impose(Database *database, const char *kind, const char *target, int64_t until, const char *reason,
                   GError **error) {
    return database_run(database, "DELETE FROM sanctions WHERE until <= unixepoch()", NULL, error) &&
           database_run(
               database,
               "REPLACE INTO sanctions (target, kind, until, reason, imposed) VALUES (?, ?, ?, ?, unixepoch())",
               json_pack("[ssos]", target, kind, until == FOR_EVER ? json_null() : json_integer(until), reason), error);
}

bool access_lift(Database *database, const char *target, GError **error) {
    int64_t found = 0;
    return database_number(database, "DELETE FROM sanctions WHERE target = ? RETURNING 1", json_pack("[s]", target),
                           &found, error) &&
           (found || error_set(error, "%s is neither banned nor muted", target));
}

json_t *access_sanctions(Database *database, GError **error) {
    return database_query(database,
                          "SELECT kind, target, name, datetime(until, 'unixepoch') AS until, reason "
                          "FROM sanctions LEFT JOIN players ON fingerprint = target "
                          "WHERE sanctions.until IS NULL OR sanctions.until > unixepoch() ORDER BY imposed, target",
                          NULL, error);
}

bool access_audit(Database *database, const char *actor, const char *command, const char *target, const char *outcome,
                  GError **error) {
    return database_run(database,
                        "INSERT INTO audit (time, actor, command, target, outcome) VALUES (unixepoch(), ?, ?, ?, ?)",
                        json_pack("[ssss]", actor, command, target, outcome), error) &&
           database_run(database, "DELETE FROM audit WHERE id <= last_insert_rowid() - ?",
                        json_pack("[i]", AUDIT_LINES_KEPT), error);
}

json_t *access_audit_log(Database *database, int64_t count, GError **error) {
    return database_query(database,
                          "SELECT datetime(time, 'unixepoch') AS time, actor, command, target, outcome FROM audit "
                          "ORDER BY id DESC LIMIT ?",
                          json_pack("[I]", (json_int_t)count), error);
}
