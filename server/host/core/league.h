// The rated matches that the server plays by itself, between stored colonies and between stored machines.
#pragma once

#include "server/host/core/state.h"
#include "server/host/store/entrants.h"

// Starts the next match, if one is due.
void league_maintain(Server *server, int64_t now_us);

// From its archive, or from the stock. Any thread may call it.
Colony *league_compile(Stock *stock, const Entrant *entrant, GError **error);
