// A client's arrival and departure, and whether it may stay.
#pragma once

#include "protocol/schema/wire.pb-c.h"
#include "server/host/core/state.h"

void login_begin(Server *server, Client *client, const M44__Login *request);

// After a change to bans, roles or the allow-list: judges everybody who is connected again.
void login_review(Server *server);

// Says why, and hangs up; with no reason, a player in a match will try to come back. Such a player keeps their slot.
// The Client stays valid until the next sweep.
void login_dismiss(Server *server, Client *client, const char *reason, const char *detail);

// For a link that has ended by itself.
void login_lose(Server *server, Client *client, const char *cause);

// Frees the clients that are gone, and dismisses those who have not logged in in time.
void login_sweep(Server *server, int64_t now_us);
