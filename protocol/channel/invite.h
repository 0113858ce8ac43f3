// Where a server is and, optionally, who it must prove to be: HOST[:PORT] or mirror44://HOST:PORT/FINGERPRINT.
#pragma once

#include "protocol/channel/identity.h"

enum { DEFAULT_PORT = 24444, HOST_NAME_SIZE = 256 };

typedef struct {
    char host[HOST_NAME_SIZE];
    uint16_t port;
    Fingerprint fingerprint; // empty if the text gave none
} Invite;

bool invite_parse(Invite *invite, const char *text, GError **error);

// The text that parses to `invite`. The caller frees it.
char *invite_format(const Invite *invite);

// Whether the host and the port are the same.
bool invite_same_place(const Invite *one, const Invite *other);
