// mirror44-server. This thread owns the socket, the clients and the rooms; one more owns the database, one compiles
// uploads, one plays the colonies' ladder, and each match has its own. They share nothing that changes, and talk
// through jobs.
#pragma once

#include "server/host/store/config.h"

typedef struct Server Server;

typedef struct {
    HostConfig config;
    const char *config_path; // to reload from; NULL for a private server
    bool config_is_optional;
    const char *state_folder; // NULL for a private server
    Fingerprint owner;        // a private server's one player
    bool quiet;
} ServerOptions;

// Also recovers the matches that were running.
Server *server_open(const ServerOptions *options, GError **error);
const Invite *server_invite(const Server *server);

// Does what is due. Returns how long the thread may then sleep, in milliseconds; -1 for as long as nothing happens.
int server_serve(Server *server);

// Serves until an operator stops it, a signal other than SIGHUP is read from `signals`, or `lifeline` closes (-1 is
// none). Running matches are then checkpointed.
void server_run(Server *server, int signals, int lifeline);

void server_close(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_close)
