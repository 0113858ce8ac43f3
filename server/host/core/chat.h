// Lines of chat, on their way to a room's members. A delayed spectator gets the players' lines as late as the picture.
#pragma once

#include "server/host/core/state.h"

// For a client who is in a room. Spectators see every side, so during a match they reach only each other.
void chat_say(const Client *speaker, const char *text, bool team_only);

// Sends the lines that the client has waited long enough for.
void chat_catch_up(Client *client, int64_t now_us);
void chat_forget(Client *client);
