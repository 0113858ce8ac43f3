// Rated matches between stored colonies, played one at a time while the server has nothing else to do.
#pragma once

#include "server/host/core/state.h"

// Starts a match if one is due.
void league_maintain(Server *server, int64_t now_us);
