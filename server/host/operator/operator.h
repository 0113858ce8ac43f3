// The commands of mirror44-admin. Each is answered with a JSON object or a refusal, and each that would change
// anything goes into the audit log, done or not.
#pragma once

#include "protocol/schema/wire.pb-c.h"
#include "server/host/core/state.h"

bool operator_request(Server *server, Client *client, const M44__AdminRequest *message, GError **error);
