// Finding servers, on the local network or by address, without connecting. An answer is not signed, so it is only a
// hint: it carries no key, and connecting goes by the usual pin.
#pragma once

#include "common/base/limits.h"
#include "protocol/channel/invite.h"

typedef struct {
    char name[NAME_SIZE];
    uint32_t protocol_version;
    uint32_t players;
    uint32_t player_limit;
    uint32_t rooms;
} ServerCard;

// ---- The client's side

typedef struct {
    Invite address; // as it was asked for; after a broadcast, that of whoever answered
    ServerCard card;
    bool compatible;
    uint32_t round_trip_ms; // to the poll that read the answer
    int64_t answered_us;    // by g_get_monotonic_time
} FoundServer;

typedef struct Discovery Discovery;

Discovery *discovery_new(GError **error);
void discovery_free(Discovery *discovery); // NULL is allowed
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Discovery, discovery_free)

// Asks one address, such as a favourite's, or with this host the whole local network. Ask again every second or two.
// The first ask of a host name blocks for its look-up.
#define BROADCAST_HOST "255.255.255.255"
void discovery_ask(Discovery *discovery, const Invite *address);

// Reads the answers, and gives the servers that have answered in the last few seconds. They last until the next call.
const FoundServer *discovery_poll(Discovery *discovery, size_t *count);

// ---- The server's side

// A search is padded to this size, and no answer is larger, so that a forged sender gains nothing.
enum { SEARCH_BYTES = 200 };

bool discovery_is_search(const uint8_t *datagram, size_t size);
// Returns the answer's size.
size_t discovery_answer(const uint8_t *search, const ServerCard *card, uint8_t answer[SEARCH_BYTES]);
