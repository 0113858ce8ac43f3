// A client's arrival and departure.
#pragma once

#include "protocol/schema/wire.pb-c.h"
#include "server/host/state.h"

void login_begin(Server *server, Client *client, const M44__Login *request);

// Says why, and hangs up. A player in a match keeps their slot. The Client stays valid until the next sweep.
void login_dismiss(Server *server, Client *client, const char *reason, const char *detail);

// For a link that has ended by itself.
void login_lose(Server *server, Client *client, const char *cause);

// Frees the clients that are gone, and dismisses those who have not logged in in time.
void login_sweep(Server *server, int64_t now_us);
