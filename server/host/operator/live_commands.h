// Commands that look at or change what the network thread holds. Each gives its answer, or NULL with an error.
#pragma once

#include "server/host/core/state.h"

// `operands` is NULL-terminated, and as long as the command's table allows.
typedef json_t *LiveCommand(Server *server, char **operands, GError **error);

LiveCommand live_status, live_players, live_rooms, live_say, live_kick, live_pause, live_resume, live_close,
    live_reload, live_drain, live_shutdown;
