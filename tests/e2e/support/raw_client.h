// A client on bare ENet, which can send the test's own server what a Session never would.
#pragma once

#include "protocol/channel/handshake.h"
#include "protocol/codec/envelope.h"
#include "tests/e2e/support/stage.h"

#include <enet/enet.h>

typedef struct {
    ENetHost *host;
    ENetPeer *peer;
    bool connected;
    bool hung_up;
    Handshake handshake;
    GBytes *greeting; // the server's first packet
    GByteArray *partial;
    GString *refusals; // the reasons of refusals and goodbyes
    int refusal_count;
    uint32_t epoch;
    uint32_t commands_done;
} RawClient;

// Connected to ENet, with nothing said.
RawClient *raw_connect(Stage *stage);
// Through the handshake, and logged in.
RawClient *raw_log_in(Stage *stage);
void raw_free(RawClient *raw);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RawClient, raw_free)

// Services the link, and returns its argument, for use in a condition that is awaited.
RawClient *raw_pump(RawClient *raw);

void raw_transmit(RawClient *raw, Lane lane, const void *packet, size_t size);
// These two take the message. On the reliable lane it is framed as one chunk.
GByteArray *raw_seal(Cipher *cipher, Lane lane, GBytes *message);
void raw_send(RawClient *raw, Lane lane, GBytes *message);
