#include "protocol/channel/endpoint.h"

#include "common/base/error.h"
#include "protocol/channel/link_private.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>

enum {
    MAX_WAITING_BYTES = 1024 * 1024,
    SOCKET_BUFFER_BYTES = 4 * 1024 * 1024, // a server's; the system may grant less
    // One service does this much work at most. A step of a handshake costs as much as many packets.
    SERVICE_BUDGET = 2048,
    HANDSHAKE_COST = 64,
    ERROR_COST = 64,
    HALF_OPEN_MS = 2000,
    LINGER_US = 300 * 1000,
    LOOPBACK_NETWORK = 127,
    DISOWNINGS_PER_SECOND = 1000,
    DISOWNED_SILENCE_US = G_USEC_PER_SEC, // two of ENet's pings
};

// A server's answer to a datagram of a link that it does not have. Its first bytes name no peer, so it gets no answer
// itself. Nothing vouches for it, so a client believes it only of a server that has otherwise fallen silent.
static const uint8_t DISOWNING[] = {0xFF, 0xFF, 'g', 'o', 'n', 'e'};

struct Endpoint {
    ENetHost *host;
    LinkShared shared;
    Link *links; // one for each of ENet's peers
    bool idle;

    // A client's.
    ENetAddress server;
    int64_t heard_us;
    bool disowned; // since then

    // A server's.
    int64_t disowning_second;
    int disownings; // in that second
};

static bool resolve(const Invite *invite, ENetAddress *address, GError **error) {
    address->port = invite->port;
    return enet_address_set_host(address, invite->host) == 0 ||
           error_set(error, "%s has no IPv4 address: check its spelling", invite->host);
}

static Endpoint *endpoint_new(const ENetAddress *address, size_t links, const EndpointConfig *config) {
    ENetHost *host = enet_initialize() == 0 ? enet_host_create(address, links, LANE_COUNT, 0, 0) : NULL;
    if (!host)
        return NULL;
    fcntl(host->socket, F_SETFD, FD_CLOEXEC);
    host->maximumPacketSize = MAX_PACKET_BYTES;
    host->maximumWaitingData = MAX_WAITING_BYTES;
    host->mtu = LINK_MTU;
    for (size_t i = 0; i < links; i++)
        enet_peer_reset(&host->peers[i]); // each copied the default MTU
    Endpoint *endpoint = g_new(Endpoint, 1);
    *endpoint = (Endpoint){.host = host, .shared.config = *config, .links = g_new0(Link, links), .idle = true};
    host->peers[0].data = endpoint; // the way back for an intercept, since a host has no such field
    return endpoint;
}

static bool came_from(const ENetHost *host, const ENetAddress *address) {
    return host->receivedAddress.host == address->host && host->receivedAddress.port == address->port;
}

static void answer_datagram(const ENetHost *host, uint8_t *answer, size_t size) {
    ENetBuffer buffer = {.dataLength = size};
    buffer.data = answer;
    enet_socket_send(host->socket, &host->receivedAddress, &buffer, 1);
}

static void answer_search(const Endpoint *endpoint) {
    const ENetHost *host = endpoint->host;
    const EndpointConfig *config = &endpoint->shared.config;
    ServerCard card = {0};
    if (!config->handlers.describe || !config->handlers.describe(config->context, &card))
        return;
    uint8_t answer[SEARCH_BYTES];
    answer_datagram(host, answer, discovery_answer(host->receivedData, &card, answer));
}

// A datagram that is shorter than the answer does not count, so that a forged sender gains nothing.
static bool is_of_unknown_link(const ENetHost *host) {
    if (host->receivedDataLength < sizeof DISOWNING)
        return false;
    const size_t id =
        (size_t)(host->receivedData[0] << CHAR_BIT | host->receivedData[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    return id != ENET_PROTOCOL_MAXIMUM_PEER_ID &&
           (id >= host->peerCount || host->peers[id].state == ENET_PEER_STATE_DISCONNECTED ||
            !came_from(host, &host->peers[id].address));
}

static void disown(Endpoint *endpoint) {
    const int64_t second = g_get_monotonic_time() / G_USEC_PER_SEC;
    if (second != endpoint->disowning_second)
        endpoint->disownings = 0;
    endpoint->disowning_second = second;
    if (++endpoint->disownings > DISOWNINGS_PER_SECOND)
        return;
    uint8_t answer[sizeof DISOWNING];
    memcpy(answer, DISOWNING, sizeof answer);
    answer_datagram(endpoint->host, answer, sizeof answer);
}

// These two see each datagram before ENet does, and return 1 if it is not for ENet.
static int ENET_CALLBACK intercept_for_client(ENetHost *host, ENetEvent *event G_GNUC_UNUSED) {
    Endpoint *endpoint = host->peers[0].data;
    if (!came_from(host, &endpoint->server))
        return 1;
    endpoint->disowned =
        host->receivedDataLength == sizeof DISOWNING && memcmp(host->receivedData, DISOWNING, sizeof DISOWNING) == 0;
    if (!endpoint->disowned)
        endpoint->heard_us = g_get_monotonic_time();
    return endpoint->disowned;
}

static int ENET_CALLBACK intercept_for_server(ENetHost *host, ENetEvent *event G_GNUC_UNUSED) {
    Endpoint *endpoint = host->peers[0].data;
    if (is_of_unknown_link(host)) {
        disown(endpoint);
        return 1;
    }
    if (discovery_is_search(host->receivedData, host->receivedDataLength)) {
        answer_search(endpoint);
        return 1;
    }
    // ENet has one cap for all addresses, which it is about to read.
    const bool loopback = ENET_NET_TO_HOST_32(host->receivedAddress.host) >> (3 * CHAR_BIT) == LOOPBACK_NETWORK;
    host->duplicatePeers = loopback ? host->peerCount : endpoint->shared.config.links_per_address;
    return 0;
}

Endpoint *endpoint_listen(const Invite *address, const EndpointConfig *config, GError **error) {
    ENetAddress local;
    if (!resolve(address, &local, error))
        return NULL;
    Endpoint *endpoint = endpoint_new(&local, MIN(config->links, (size_t)ENET_PROTOCOL_MAXIMUM_PEER_ID), config);
    if (!endpoint) {
        error_set(error, "cannot listen on %s:%u: %s", address->host, address->port, g_strerror(errno));
        return NULL;
    }
    enet_socket_set_option(endpoint->host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    endpoint->host->intercept = intercept_for_server;
    return endpoint;
}

Endpoint *endpoint_for_client(const Invite *server, const EndpointConfig *config, GError **error) {
    ENetAddress remote;
    if (!resolve(server, &remote, error))
        return NULL;
    Endpoint *endpoint = endpoint_new(NULL, 1, config);
    if (!endpoint) {
        error_set(error, "cannot make a socket: %s", g_strerror(errno));
        return NULL;
    }
    endpoint->host->duplicatePeers = 0; // nobody connects to a client
    endpoint->server = remote;
    endpoint->host->intercept = intercept_for_client;
    return endpoint;
}

void endpoint_limit_addresses(Endpoint *endpoint, size_t links_per_address) {
    endpoint->shared.config.links_per_address = links_per_address;
}

void endpoint_connect(Endpoint *endpoint, int64_t patience_us) {
    g_assert(endpoint->links[0].state == LINK_UNUSED);
    enet_peer_reset(&endpoint->host->peers[0]);
    ENetPeer *peer = enet_host_connect(endpoint->host, &endpoint->server, LANE_COUNT, 0);
    link_start(&endpoint->links[0], &endpoint->shared, peer, LINK_AWAITING_REPLY);
    endpoint->links[0].deadline_us = g_get_monotonic_time() + patience_us;
    endpoint->idle = false;
    enet_host_flush(endpoint->host);
}

// Returns what the event cost.
static int dispatch(Endpoint *endpoint, const ENetEvent *event) {
    Link *link = &endpoint->links[event->peer - endpoint->host->peers];
    const int cost = link->state == LINK_OPEN ? 1 : HANDSHAKE_COST;
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        link_receive(link, event->channelID, event->packet->data, event->packet->dataLength);
        enet_packet_destroy(event->packet);
    } else if (event->type == ENET_EVENT_TYPE_CONNECT) {
        if (link->state == LINK_UNUSED)
            link_start(link, &endpoint->shared, event->peer, LINK_AWAITING_HELLO);
        link_connected(link);
    } else if (link->state != LINK_UNUSED) {
        link_finish(link);
    }
    return cost;
}

static void maintain(Endpoint *endpoint) {
    const int64_t now_us = g_get_monotonic_time();
    endpoint->idle = true;
    for (size_t i = 0; i < endpoint->host->peerCount; i++) {
        ENetPeer *peer = &endpoint->host->peers[i];
        Link *link = &endpoint->links[i];
        if (link->state == LINK_OPEN && endpoint->disowned && now_us - endpoint->heard_us > DISOWNED_SILENCE_US) {
            link->end = LINK_END_FORGOTTEN;
            link_finish(link);
        } else if (link->state != LINK_UNUSED) {
            link_maintain(link, now_us);
        } else if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            // An abandoned connect raises no event, and would hold its slot for half a minute.
            enet_peer_timeout(peer, 0, HALF_OPEN_MS, HALF_OPEN_MS);
        }
        endpoint->idle = endpoint->idle && peer->state == ENET_PEER_STATE_DISCONNECTED;
    }
}

bool endpoint_service(Endpoint *endpoint) {
    int budget = SERVICE_BUDGET;
    while (budget > 0) {
        ENetEvent event;
        const int outcome = enet_host_service(endpoint->host, &event, 0);
        if (outcome == 0)
            break;
        if (outcome < 0) {
            // One oversized datagram, or one failed send: the host is still good.
            endpoint->shared.counters.socket_errors++;
            budget -= ERROR_COST;
        } else {
            budget -= dispatch(endpoint, &event);
        }
    }
    maintain(endpoint);
    enet_host_flush(endpoint->host);
    return budget <= 0;
}

void endpoint_flush(Endpoint *endpoint) {
    enet_host_flush(endpoint->host);
}

// Closes the open links, and finishes the ones that have nothing to deliver. True while any is left.
static bool wind_down(Endpoint *endpoint, bool out_of_time) {
    bool left = false;
    for (size_t i = 0; i < endpoint->host->peerCount; i++) {
        Link *link = &endpoint->links[i];
        link->reports_end = false;
        if (link->state == LINK_OPEN)
            link_close(link);
        if (link->state != LINK_UNUSED && (out_of_time || link->state != LINK_CLOSING))
            link_finish(link);
        left = left || link->state != LINK_UNUSED;
    }
    return left;
}

void endpoint_cut(Endpoint *endpoint) {
    wind_down(endpoint, true);
}

void endpoint_free(Endpoint *endpoint) {
    if (!endpoint)
        return;
    endpoint->host->intercept = NULL;
    endpoint->host->duplicatePeers = 0;
    const int64_t deadline_us = g_get_monotonic_time() + LINGER_US;
    while (wind_down(endpoint, g_get_monotonic_time() > deadline_us)) {
        if (!endpoint_service(endpoint) && !endpoint->idle) {
            enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
            enet_socket_wait(endpoint->host->socket, &condition, ENDPOINT_SERVICE_INTERVAL_MS);
        }
    }
    enet_host_destroy(endpoint->host);
    enet_deinitialize();
    g_free(endpoint->links);
    g_free(endpoint);
}

bool endpoint_is_idle(const Endpoint *endpoint) {
    return endpoint->idle;
}

int endpoint_socket(const Endpoint *endpoint) {
    return endpoint->host->socket;
}

uint16_t endpoint_port(const Endpoint *endpoint) {
    return endpoint->host->address.port;
}

EndpointCounters endpoint_counters(const Endpoint *endpoint) {
    return endpoint->shared.counters;
}
