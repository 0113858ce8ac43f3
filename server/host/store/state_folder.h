// The folder in which a server keeps its keys and its database. One server at a time may use it.
#pragma once

#include "protocol/channel/invite.h"
#include "server/host/store/database.h"

typedef struct StateFolder StateFolder;

// Makes the folder if need be, and locks it.
StateFolder *state_folder_open(const char *path, GError **error);
void state_folder_close(StateFolder *folder);

// Each of these makes its file on first use.
bool state_folder_keys(const StateFolder *folder, Identity *server, Fingerprint *local_operator, GError **error);
Database *state_folder_database(const StateFolder *folder, GError **error);

// Tells mirror44-admin where the server is, until the folder is closed.
bool state_folder_announce(const StateFolder *folder, const Invite *invite, GError **error);

const char *state_folder_path(const StateFolder *folder);
uint64_t state_folder_free_bytes(const StateFolder *folder);
