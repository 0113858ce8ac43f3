// mirror44-server as a child process on loopback. It ends when its parent does, however that happens.
#pragma once

#include "protocol/channel/invite.h"

typedef struct LocalServer LocalServer;

// For single player: the mirror44-server beside this program, admitting `owner` alone and storing nothing. It allows
// saving and loading. Returns once the server listens, which takes a few milliseconds.
LocalServer *local_server_start_private(const PublicKey *owner, GError **error);

// `program` with `arguments` (NULL-terminated), which must include --listen.
LocalServer *local_server_start(const char *program, const char *const *arguments, GError **error);

const Invite *local_server_invite(const LocalServer *server);

GPid local_server_pid(const LocalServer *server);

// Asks the server to end, waits for it and frees `server`, which may be NULL. True if its exit status was 0.
bool local_server_stop(LocalServer *server);
