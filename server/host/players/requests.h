// What a player who has logged in can ask for.
#pragma once

#include "protocol/schema/wire.pb-c.h"
#include "server/host/core/state.h"

// The error is a sentence for the player.
bool requests_handle(Server *server, Client *client, const M44__ClientMessage *message, GError **error);
