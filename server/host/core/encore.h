// A match that is over goes on for its delayed spectators until they too have seen its end. Its room does not wait for
// them: the players have their result at once, and may start again.
#pragma once

#include "server/host/core/state.h"

// Takes the room's runner, whose ENDED report promised an encore.
void encore_begin(Server *server, HostedRoom *hosted, M44__MatchResult *result);

// A match has been stored under this number. It need not have an encore.
void encore_note_recorded(const Server *server, int64_t recording, int64_t match);

// After the runner's last report: gives its spectators the result, and their room as it now is.
void encore_end(Server *server, const Runner *runner);
