// A room's match, from the network thread's side: starting it, feeding it commands, and passing on what it reports.
#pragma once

#include "protocol/schema/wire.pb-c.h"
#include "server/host/core/state.h"

// For a client who is in a room.
bool play_start(Server *server, Client *client, GError **error);

// For a room that is starting, with a loaded match of its slots. Takes the match.
void play_resume(Server *server, HostedRoom *hosted, Match *match, KeeperConfig keeping);

// These take any client. Those of another epoch, and repeats, are passed over.
void play_command(Client *client, const M44__NumberedCommand *command);
void play_input(Client *client, const M44__Input *input);

// For a client who is in a room. Refused unless it is single player.
bool play_debug(const Server *server, const Client *client, const M44__DebugRequest *request, GError **error);
