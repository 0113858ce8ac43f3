// The colonies in a room's slots. Stock ones are compiled once; an upload is compiled off the network thread.
#pragma once

#include "protocol/schema/wire.pb-c.h"
#include "server/host/core/state.h"

bool setup_load_stock(Server *server, GError **error);

// For a client who is in a room. A refusal may also come later, when the colony has been compiled.
bool setup_add_computer(Server *server, Client *client, const M44__AddComputer *request, GError **error);
bool setup_choose_colony(Server *server, Client *client, const M44__ColonyChoice *choice, GError **error);

// For any player.
bool setup_store_colony(Server *server, Client *client, ProtobufCBinaryData archive, GError **error);

// What any upload must pass.
bool setup_check_upload_rate(Client *client, GError **error);
bool setup_check_room_for_source(const Server *server, size_t bytes, GError **error);
