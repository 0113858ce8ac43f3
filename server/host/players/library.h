// What players ask of the database: ladders, stored colonies and machines, and replays. Each is answered, or refused,
// when the librarian has got to it.
#pragma once

#include "protocol/schema/wire.pb-c.h"
#include "server/host/core/state.h"

void library_list_ladder(Server *server, Client *client, LadderKind kind);

// These two are answered with the entrant's ladder. `archive` is the file from which `colony` was made.
void library_store(Server *server, Client *client, const Colony *colony, GBytes *archive);
void library_delete(Server *server, Client *client, uint64_t id);

void library_list_replays(Server *server, Client *client, uint64_t before_match);
void library_fetch_replay(Server *server, Client *client, const M44__FetchReplay *request);
