// What the server remembers: players, results, and the keys of its operators.
#pragma once

#include "common/room/room_state.h"
#include "protocol/channel/identity.h"
#include "protocol/schema/match.pb-c.h"
#include "server/host/store/database.h"

// Notes a visit under this name, and gives the key's number.
bool records_visit(Database *database, const Fingerprint *key, const char *name, PlayerId *player, GError **error);

// The result's colonies are the room's slots.
bool records_add_result(Database *database, const RoomState *room, const M44__MatchResult *result, GError **error);
json_t *records_latest_results(Database *database, int64_t count, GError **error);

bool records_is_operator(Database *database, const Fingerprint *key, bool *is_operator, GError **error);
bool records_grant(Database *database, const Fingerprint *key, const char *label, GError **error);
bool records_revoke(Database *database, const Fingerprint *key, GError **error);
json_t *records_operators(Database *database, GError **error);
