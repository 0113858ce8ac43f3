// Brings back the matches that were running when the server last stopped, however it stopped.
#pragma once

#include "server/host/core/state.h"

// Call before the first client. A match that does not come back is logged; only a database that cannot be read fails.
bool recovery_run(Server *server, GError **error);
