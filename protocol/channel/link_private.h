// What an Endpoint needs of its links. ENet's types go no further than these two.
#pragma once

#include "protocol/channel/endpoint.h"
#include "protocol/channel/handshake.h"

#include <enet/enet.h>

enum {
    LINK_MTU = 1200,
    // ENet's channels share one 64 KiB window, so long messages are fed to it a little at a time.
    CHUNK_BYTES = 8 * 1024,
    MAX_PACKET_BYTES = 1 + CHUNK_BYTES + CIPHER_OVERHEAD_BYTES,
};

typedef enum {
    LINK_UNUSED,
    LINK_AWAITING_HELLO, // a server's
    LINK_AWAITING_PROOF, // a server's
    LINK_AWAITING_REPLY, // a client's
    LINK_OPEN,
    LINK_FAILED,  // to be reported, and dropped, by link_maintain
    LINK_CLOSING, // the owner has let go
} LinkState;

// What the links of one endpoint have in common.
typedef struct {
    EndpointConfig config;
    EndpointCounters counters;
    size_t partial_bytes; // held in messages that have not fully arrived
} LinkShared;

struct Link {
    LinkShared *shared;
    ENetPeer *peer;
    LinkState state;
    LinkEnd end;
    bool reports_end;
    int64_t deadline_us; // for the handshake, or for closing
    Handshake handshake;
    void *owner;

    GQueue outgoing;        // GBytes
    size_t outgoing_offset; // into the first of them
    size_t outgoing_bytes;
    size_t unacknowledged_bytes; // handed to ENet
    GByteArray *partial;
    size_t message_limit;
};

// A client's link starts before ENet has connected, so that a silent server is reported.
void link_start(Link *link, LinkShared *shared, ENetPeer *peer, LinkState state);
void link_connected(Link *link);
void link_receive(Link *link, uint8_t channel, const uint8_t *packet, size_t size);

// Feeds ENet, and enforces deadlines.
void link_maintain(Link *link, int64_t now_us);

// Drops the peer, tells the owner if it is still listening, and leaves the link unused.
void link_finish(Link *link);
