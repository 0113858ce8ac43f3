// What a room's members ask of its Filler table.
#pragma once

#include "protocol/schema/room.pb-c.h"
#include "server/host/core/state.h"

bool filler_requests_handle(Client *client, const M44__FillerRequest *request, GError **error);
