// A room's mission. It is uploaded by the host, and compiled off the network thread.
#pragma once

#include "protocol/schema/wire.pb-c.h"
#include "server/host/core/state.h"

// For a client who is in a room. An empty archive takes the mission away. A refusal may also come later.
bool mission_choice_make(Server *server, Client *client, ProtobufCBinaryData archive, GError **error);
