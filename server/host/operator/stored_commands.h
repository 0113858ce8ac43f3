// Commands that read or change the database, on the librarian's thread. Each gives its answer, or NULL with an error.
#pragma once

#include "server/host/store/database.h"
#include "server/host/threads/job.h"

typedef struct {
    Database *database;
    Crew *librarian;
    const char *state_folder; // NULL for a private server
    char **operands;          // NULL-terminated, and as long as the command's table allows
} StoredCall;

typedef json_t *StoredCommand(const StoredCall *call, GError **error);

StoredCommand stored_mute, stored_ban, stored_unban, stored_bans, stored_results, stored_ladder, stored_colonies,
    stored_machines, stored_discard, stored_replays, stored_export, stored_parked, stored_grant, stored_revoke,
    stored_keys, stored_audit, stored_backup;
