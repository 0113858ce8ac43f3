// The keys of servers met before, so that a changed one is noticed. The file has one invite a line.
#pragma once

#include "protocol/channel/invite.h"

// Sets `server->fingerprint` if its host and port are in the file, which need not exist.
bool known_servers_look_up(const char *path, Invite *server, GError **error);

// Adds the server, or replaces its fingerprint.
bool known_servers_pin(const char *path, const Invite *server, GError **error);
