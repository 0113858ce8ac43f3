// A bad network between one client and a server, both on loopback.
#pragma once

#include "common/base/random.h"

#include <glib.h>
#include <netinet/in.h>

typedef struct {
    int socket;
    uint16_t port; // for the client to connect to
    struct sockaddr_in server;
    struct sockaddr_in client;
    Random random;
    GQueue in_flight;
    int64_t delay_us;  // each way
    int64_t jitter_us; // up to this much more, which reorders
    unsigned loss_percent;
    unsigned duplicate_percent;
    size_t garble_above_bytes; // if not 0, the next datagram to the server that is longer has a bit flipped
} Relay;

Relay *relay_new(uint16_t server_port);
void relay_free(Relay *relay);
void relay_pump(Relay *relay);

// A UDP socket on a free port of the loopback address, which does not block.
int loopback_socket(uint16_t *port);
struct sockaddr_in loopback_address(uint16_t port);
