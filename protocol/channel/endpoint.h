// A UDP socket with ENet on it: a server's, with many links, or a client's, with one. It belongs to one thread.
#pragma once

#include "protocol/channel/discovery.h"
#include "protocol/channel/link.h"

// ENet resends and pings only while it is being serviced.
enum { ENDPOINT_SERVICE_INTERVAL_MS = 10 };

typedef struct Endpoint Endpoint;

// Called from endpoint_service only. A server hears nothing of a link before it has opened.
typedef struct {
    bool (*trust)(void *context, const PublicKey *server_key); // clients only
    void (*opened)(void *context, Link *link);
    void (*message)(void *context, Link *link, const uint8_t *data, size_t size);
    void (*datagram)(void *context, Link *link, const uint8_t *data, size_t size);
    void (*ended)(void *context, Link *link, LinkEnd end);
    // Servers only, and optional: fills in the answer to a search, or returns false to give none.
    bool (*describe)(void *context, ServerCard *card);
    // Optional: a message has passed the link's limit. Unless this closes the link, it ends as overloaded.
    void (*oversized)(void *context, Link *link, size_t limit_bytes);
} LinkHandlers;

typedef struct {
    const Identity *identity; // must outlive the endpoint
    LinkHandlers handlers;
    void *context;
    size_t message_bytes;     // the largest reliable message accepted, until link_allow_messages
    size_t backlog_bytes;     // a link ends when more than this waits behind the message being sent
    size_t links;             // servers only
    size_t links_per_address; // servers only; loopback is exempt
} EndpointConfig;

typedef struct {
    uint64_t refused_packets; // forged, replayed or garbled
    uint64_t socket_errors;
} EndpointCounters;

// Port 0 takes any free one.
Endpoint *endpoint_listen(const Invite *address, const EndpointConfig *config, GError **error);
Endpoint *endpoint_for_client(const Invite *server, const EndpointConfig *config, GError **error);

// Starts a client's link, or starts it again after it has ended. It ends if nothing answers in that time.
void endpoint_connect(Endpoint *endpoint, int64_t patience_us);

void endpoint_limit_addresses(Endpoint *endpoint, size_t links_per_address);

// Closes every link, lingering briefly for their last messages to arrive. No handler is called.
void endpoint_free(Endpoint *endpoint);

// Forgets every link with no word to the other side, as a power cut would. No handler is called.
void endpoint_cut(Endpoint *endpoint);

// Receives, calls handlers and sends, within a budget. True if there is more to do at once.
bool endpoint_service(Endpoint *endpoint);

// Sends what is queued without waiting for the next service.
void endpoint_flush(Endpoint *endpoint);

// With no link at all, nothing needs servicing until the socket is readable.
bool endpoint_is_idle(const Endpoint *endpoint);
int endpoint_socket(const Endpoint *endpoint);
uint16_t endpoint_port(const Endpoint *endpoint);
EndpointCounters endpoint_counters(const Endpoint *endpoint);
