#include "server/host/operator/stored_commands.h"

#include "common/base/cli.h"
#include "common/base/file.h"
#include "protocol/replay/replay_file.h"
#include "server/host/operator/operands.h"
#include "server/host/store/access.h"
#include "server/host/store/checkpoints.h"
#include "server/host/store/entrants.h"
#include "server/host/store/results.h"

#include <arpa/inet.h>
#include <inttypes.h>

enum { USUAL_ROWS = 20, MAX_ROWS = 10000, MAX_DURATION = 100000 };

// Takes the rows, which may be NULL.
static json_t *listing(const char *name, json_t *rows) {
    return rows ? json_pack("{so}", name, rows) : NULL;
}

// Takes the rows, and gives them back without a column that is for programs.
static json_t *without(const char *column, json_t *rows) {
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_object_del(json_array_get(rows, i), column);
    return rows;
}

// 0 on failure.
static int64_t read_number(const char *what, const char *text, uint64_t most, GError **error) {
    uint64_t number = 0;
    return cli_number(what, text, 1, most, &number, error) ? (int64_t)number : 0;
}

static int64_t read_count(const StoredCall *call, GError **error) {
    return call->operands[0] ? read_number("COUNT", call->operands[0], MAX_ROWS, error) : USUAL_ROWS;
}

// ---- Bans and mutes

// A player's number stands for their key. An address fits where a fingerprint does.
static bool read_target(const StoredCall *call, Fingerprint *target, GError **error) {
    const char *text = call->operands[0];
    struct in_addr address;
    guint64 player = NO_PLAYER;
    if (fingerprint_parse(target, text, NULL))
        return true;
    if (inet_pton(AF_INET, text, &address) == 1)
        return inet_ntop(AF_INET, &address, target->text, sizeof target->text) != NULL;
    if (g_ascii_string_to_unsigned(text, 10, 1, INT64_MAX, &player, NULL))
        return access_key_of_player(call->database, player, target, error);
    return error_set(error, "'%s' is not a player's number, a fingerprint or an IPv4 address", text);
}

// A word that begins with a digit is taken for a time, so that a slip such as "7" or "7days" does not ban for ever.
static bool read_until(char ***words, int64_t *until, GError **error) {
    static const char UNITS[] = "smhd";
    static const int64_t UNIT_S[] = {1, 60, 60 * 60, 24 * 60 * 60};
    const char *text = **words;
    *until = FOR_EVER;
    if (!text || !g_ascii_isdigit(*text))
        return true;
    char *end = NULL;
    const uint64_t count = g_ascii_strtoull(text, &end, 10);
    const char *unit = *end && !end[1] ? strchr(UNITS, *end) : NULL;
    if (!unit || count == 0 || count > MAX_DURATION)
        return error_set(error, "'%s' is not a time such as 90s, 30m, 12h or 7d", text);
    *until = g_get_real_time() / G_USEC_PER_SEC + (int64_t)count * UNIT_S[unit - UNITS];
    ++*words;
    return true;
}

static json_t *impose(const StoredCall *call, const char *kind, GError **error) {
    Fingerprint target;
    int64_t until = 0;
    char reason[CHAT_SIZE];
    char **rest = call->operands + 1;
    if (!read_target(call, &target, error) || !read_until(&rest, &until, error) ||
        !operands_as_line(rest, reason, error) ||
        !access_impose(call->database, kind, target.text, until, reason, error))
        return NULL;
    return json_pack("{ss ss}", kind, target.text, "for", until == FOR_EVER ? "ever" : call->operands[1]);
}

json_t *stored_ban(const StoredCall *call, GError **error) {
    return impose(call, "ban", error);
}

json_t *stored_mute(const StoredCall *call, GError **error) {
    return impose(call, "mute", error);
}

json_t *stored_unban(const StoredCall *call, GError **error) {
    Fingerprint target;
    return read_target(call, &target, error) && access_lift(call->database, target.text, error)
               ? json_pack("{ss}", "lifted", target.text)
               : NULL;
}

json_t *stored_bans(const StoredCall *call, GError **error) {
    return listing("bans", access_sanctions(call->database, error));
}

// ---- Keys

json_t *stored_grant(const StoredCall *call, GError **error) {
    const Role role = role_named(call->operands[1]);
    Fingerprint key;
    char label[CHAT_SIZE];
    if (!fingerprint_parse(&key, call->operands[0], error) ||
        (role == ROLE_NONE &&
         !error_set(error, "'%s' is not a role: operator, moderator or player", call->operands[1])) ||
        !operands_as_line(call->operands + 2, label, error) || !access_grant(call->database, &key, role, label, error))
        return NULL;
    return json_pack("{ss ss}", "granted", key.text, "role", role_name(role));
}

json_t *stored_revoke(const StoredCall *call, GError **error) {
    Fingerprint key;
    return fingerprint_parse(&key, call->operands[0], error) && access_revoke(call->database, &key, error)
               ? json_pack("{ss}", "revoked", key.text)
               : NULL;
}

json_t *stored_keys(const StoredCall *call, GError **error) {
    return listing("keys", access_grants(call->database, error));
}

json_t *stored_audit(const StoredCall *call, GError **error) {
    const int64_t count = read_count(call, error);
    return count ? listing("audit", access_audit_log(call->database, count, error)) : NULL;
}

// ---- Matches, colonies and machines

static json_t *list_matches(const StoredCall *call, const char *name, bool with_replays_only, GError **error) {
    const int64_t count = read_count(call, error);
    return count ? listing(name, without("ended_unix_s",
                                         results_list(call->database, INT64_MAX, count, with_replays_only, error)))
                 : NULL;
}

json_t *stored_results(const StoredCall *call, GError **error) {
    return list_matches(call, "results", false, error);
}

json_t *stored_replays(const StoredCall *call, GError **error) {
    return list_matches(call, "replays", true, error);
}

json_t *stored_ladder(const StoredCall *call, GError **error) {
    const int64_t count = read_count(call, error);
    return count ? listing("ladder", results_ladder(call->database, count, NO_PLAYER, error)) : NULL;
}

static json_t *list_entrants(const StoredCall *call, const char *name, LadderKind ladder, GError **error) {
    const int64_t count = read_count(call, error);
    return count ? listing(name, entrants_ladder(call->database, ladder, count, NO_PLAYER, error)) : NULL;
}

json_t *stored_colonies(const StoredCall *call, GError **error) {
    return list_entrants(call, "colonies", LADDER_COLONIES, error);
}

json_t *stored_machines(const StoredCall *call, GError **error) {
    return list_entrants(call, "machines", LADDER_MACHINES, error);
}

json_t *stored_discard(const StoredCall *call, GError **error) {
    const int64_t id = read_number("NUMBER", call->operands[0], INT64_MAX, error);
    LadderKind ladder = LADDER_COLONIES;
    return id && entrants_delete(call->database, id, NO_PLAYER, &ladder, error)
               ? json_pack("{sI}", "discarded", (json_int_t)id)
               : NULL;
}

json_t *stored_parked(const StoredCall *call, GError **error) {
    const char *action = call->operands[0];
    if (!action)
        return listing("parked", without("recording", checkpoints_list(call->database, true, error)));
    const bool retry = g_str_equal(action, "retry");
    if (!call->operands[1] || (!retry && !g_str_equal(action, "delete"))) {
        error_set(error, "write 'parked retry ROOM' or 'parked delete ROOM'");
        return NULL;
    }
    const int64_t room = read_number("ROOM", call->operands[1], UINT32_MAX, error);
    return room && checkpoints_unpark(call->database, room, retry, error)
               ? json_pack("{sI}", retry ? "to_retry_at_next_start" : "deleted", (json_int_t)room)
               : NULL;
}

// ---- Files. They go into the state folder, so that an administrator elsewhere can write nowhere else.

static char *make_path(const StoredCall *call, const char *folder_name, const char *file_name, GError **error) {
    if (!call->state_folder) {
        error_set(error, "a private server stores nothing");
        return NULL;
    }
    g_autofree char *folder = g_build_filename(call->state_folder, folder_name, NULL);
    return file_make_folder(folder, error) ? g_build_filename(folder, file_name, NULL) : NULL;
}

static json_t *written(const char *name, const char *path) {
    g_autofree char *shown = g_filename_display_name(path);
    return json_pack("{ss}", name, shown);
}

static void let_others_work(void *librarian) {
    crew_yield(librarian);
}

json_t *stored_backup(const StoredCall *call, GError **error) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *name = g_date_time_format(now, "server-%Y%m%d-%H%M%S.db");
    g_autofree char *path = make_path(call, "backups", name, error);
    const Interlude interlude = {let_others_work, call->librarian};
    return path && database_back_up(call->database, path, &interlude, error) ? written("backup", path) : NULL;
}

json_t *stored_export(const StoredCall *call, GError **error) {
    const int64_t match = read_number("MATCH", call->operands[0], INT64_MAX, error);
    g_autoptr(GBytes) replay = match ? replays_read(call->database, match, 0, MAX_REPLAY_BYTES, error) : NULL;
    if (!replay || (g_bytes_get_size(replay) == 0 && !error_set(error, "match %" PRId64 " has no replay", match)))
        return NULL;
    g_autofree char *name = g_strdup_printf("%" PRId64 REPLAY_EXTENSION, match);
    g_autofree char *path = make_path(call, "replays", name, error);
    return path && file_write(path, g_bytes_get_data(replay, NULL), g_bytes_get_size(replay), error)
               ? written("replay", path)
               : NULL;
}
