// Saving and loading, on a private server only: a save shows the whole world and everybody's source.
#pragma once

#include "server/host/core/state.h"

void saves_save(Server *server, Client *client);

// The client's present match goes on unless the save is good.
bool saves_load(Server *server, Client *client, ProtobufCBinaryData save, GError **error);
