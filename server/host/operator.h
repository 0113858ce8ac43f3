// The commands of mirror44-admin. Each is logged, and answered with a JSON object or a refusal.
#pragma once

#include "protocol/schema/wire.pb-c.h"
#include "server/host/state.h"

bool operator_request(Server *server, Client *client, const M44__AdminRequest *request, GError **error);
