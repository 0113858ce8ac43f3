// One sealed connection between two proven keys. An Endpoint makes links, and its thread alone may use them.
#pragma once

#include "protocol/channel/cipher.h"
#include "protocol/channel/identity.h"

enum {
    // Sealed and framed, it fits the MTU; ENet would send anything larger reliably.
    MAX_DATAGRAM_BYTES = 1100 - CIPHER_OVERHEAD_BYTES,
    ADDRESS_TEXT_SIZE = sizeof "255.255.255.255",
};

typedef struct Link Link;

typedef enum {
    LINK_END_LOST,          // no answer, or the other side hung up
    LINK_END_FORGOTTEN,     // the server is there, but does not know the link: it has restarted, or our address changed
    LINK_END_OTHER_VERSION, // of the protocol
    LINK_END_UNTRUSTED,     // the owner did not accept the server's key
    LINK_END_VIOLATION,     // a handshake or a reliable packet failed its check
    LINK_END_OVERLOADED,    // a message, or what waits to be sent, passed its limit
} LinkEnd;

// Reliable and in order, of any size that the other side allows. The link takes its own reference.
void link_send(Link *link, GBytes *message);

// Arrives at most once, and never after a later one.
void link_send_datagram(Link *link, const uint8_t *data, size_t size);

// Delivers what was sent, then hangs up. The owner hears no more of the link, and must forget it.
void link_close(Link *link);

// Lifts the limit on a message from the other side, once it has shown that it may send large ones.
void link_allow_messages(Link *link, size_t size);

const PublicKey *link_peer_key(const Link *link);
uint32_t link_round_trip_ms(const Link *link);
void link_address(const Link *link, char text[ADDRESS_TEXT_SIZE]);

void link_set_owner(Link *link, void *owner);
void *link_owner(const Link *link);
