// Who may do what: players, granted keys, bans and mutes, and the audit log.
#pragma once

#include "common/room/room_state.h"
#include "protocol/channel/identity.h"
#include "protocol/session/admin_commands.h"
#include "server/host/store/database.h"

#define FOR_EVER INT64_MAX

typedef struct {
    Role role;
    int64_t banned_until; // Unix seconds; 0 if not banned
    int64_t muted_until;
    char ban_reason[CHAT_SIZE];
} Access;

bool access_look_up(Database *database, const Fingerprint *key, const char *address, Access *access, GError **error);

// Notes a visit under this name, and gives the key's number and its rating, which is 0 before a rated match.
bool access_visit(Database *database, const Fingerprint *key, const char *name, PlayerId *player, uint32_t *rating,
                  GError **error);
bool access_key_of_player(Database *database, PlayerId player, Fingerprint *key, GError **error);

bool access_grant(Database *database, const Fingerprint *key, Role role, const char *label, GError **error);
bool access_revoke(Database *database, const Fingerprint *key, GError **error);
json_t *access_grants(Database *database, GError **error);

// `kind` is "ban" or "mute"; `target` is a fingerprint or an address.
bool access_impose(Database *database, const char *kind, const char *target, int64_t until, const char *reason,
                   GError **error);
bool access_lift(Database *database, const char *target, GError **error);
json_t *access_sanctions(Database *database, GError **error);

bool access_audit(Database *database, const char *actor, const char *command, const char *target, const char *outcome,
                  GError **error);
json_t *access_audit_log(Database *database, int64_t count, GError **error);
