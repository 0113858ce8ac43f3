// mirror44-server. This thread owns the socket, the clients and the rooms; one more owns the database, one compiles
// uploads, and each match has its own. They share nothing that changes, and talk through jobs.
#pragma once

#include "protocol/channel/invite.h"

typedef struct Server Server;

typedef struct {
    Invite listen;
    const char *state_folder; // NULL for a private server
    Fingerprint owner;        // a private server's one player
    bool quiet;
} ServerConfig;

Server *server_open(const ServerConfig *config, GError **error);
const Invite *server_invite(const Server *server);

// Serves until an operator stops it, or one of the descriptors is readable or closed; -1 is none. Running matches are
// then recorded as stopped.
void server_run(Server *server, int signals, int lifeline);

void server_close(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_close)
