#include "protocol/channel/link_private.h"

#include <sodium.h>
#include <string.h>

enum {
    MAX_UNACKNOWLEDGED_BYTES = 32 * 1024,
    MAX_PARTIAL_BYTES = 256 * 1024 * 1024, // over all links
    HANDSHAKE_US = 8 * G_USEC_PER_SEC,
    CLOSING_US = 2 * G_USEC_PER_SEC,
    MIN_SILENCE_MS = 10000,
    MAX_SILENCE_MS = 20000,
    THROTTLE_INTERVAL_MS = 5000,
    THROTTLE_ACCELERATION = 2,
    HANG_UP_CODE = 1, // ENet reports a time-out as 0
};

// The first byte of each reliable packet's plain text.
enum { CHUNK_LAST, CHUNK_MORE };

static void fail(Link *link, LinkEnd end) {
    link->state = LINK_FAILED;
    link->end = end;
}

static void refuse(Link *link) {
    link->shared->counters.refused_packets++;
    fail(link, LINK_END_VIOLATION);
}

// ---- Sending

static void transmit(Link *link, Lane lane, ENetPacket *packet) {
    if (enet_peer_send(link->peer, (uint8_t)lane, packet) < 0)
        enet_packet_destroy(packet);
}

static void transmit_handshake(Link *link, const void *message, size_t size) {
    transmit(link, LANE_RELIABLE, enet_packet_create(message, size, ENET_PACKET_FLAG_RELIABLE));
}

static ENetPacket *seal(Link *link, Lane lane, const uint8_t *plain, size_t size) {
    ENetPacket *packet =
        enet_packet_create(NULL, size + CIPHER_OVERHEAD_BYTES, lane == LANE_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : 0);
    cipher_seal(&link->handshake.cipher, lane, plain, size, packet->data);
    return packet;
}

static void on_chunk_released(ENetPacket *packet) {
    Link *link = packet->userData;
    link->unacknowledged_bytes -= packet->dataLength;
}

static void transmit_chunk(Link *link) {
    size_t total = 0;
    const uint8_t *message = g_bytes_get_data(g_queue_peek_head(&link->outgoing), &total);
    const size_t size = MIN(total - link->outgoing_offset, (size_t)CHUNK_BYTES);
    uint8_t plain[1 + CHUNK_BYTES];
    memcpy(plain + 1, message + link->outgoing_offset, size);
    link->outgoing_offset += size;
    link->outgoing_bytes -= size;
    plain[0] = link->outgoing_offset < total ? CHUNK_MORE : CHUNK_LAST;
    if (plain[0] == CHUNK_LAST) {
        g_bytes_unref(g_queue_pop_head(&link->outgoing));
        link->outgoing_offset = 0;
    }
    ENetPacket *packet = seal(link, LANE_RELIABLE, plain, 1 + size);
    packet->userData = link;
    packet->freeCallback = on_chunk_released;
    link->unacknowledged_bytes += packet->dataLength;
    transmit(link, LANE_RELIABLE, packet);
}

static void feed(Link *link) {
    while (link->outgoing.length > 0 && link->unacknowledged_bytes + MAX_PACKET_BYTES <= MAX_UNACKNOWLEDGED_BYTES)
        transmit_chunk(link);
}

void link_send(Link *link, GBytes *message) {
    g_assert(g_bytes_get_size(message) > 0);
    if (link->state != LINK_OPEN)
        return;
    GBytes *being_sent = g_queue_peek_head(&link->outgoing);
    if (being_sent && link->outgoing_bytes > link->shared->config.backlog_bytes + g_bytes_get_size(being_sent)) {
        fail(link, LINK_END_OVERLOADED);
        return;
    }
    g_queue_push_tail(&link->outgoing, g_bytes_ref(message));
    link->outgoing_bytes += g_bytes_get_size(message);
    feed(link);
}

void link_send_datagram(Link *link, const uint8_t *data, size_t size) {
    g_assert(size <= MAX_DATAGRAM_BYTES);
    if (link->state == LINK_OPEN)
        transmit(link, LANE_UNRELIABLE, seal(link, LANE_UNRELIABLE, data, size));
}

// ---- The handshake

static void become_open(Link *link) {
    link->state = LINK_OPEN;
    link->reports_end = true;
    link->shared->config.handlers.opened(link->shared->config.context, link);
}

static bool is_other_version(const uint8_t *message, size_t size) {
    const unsigned version = handshake_version(message, size);
    return version != 0 && version != PROTOCOL_VERSION;
}

static void receive_hello(Link *link, const uint8_t *packet, size_t size) {
    handshake_begin(&link->handshake);
    HandshakeReply reply;
    if (is_other_version(packet, size)) {
        transmit_handshake(link, &link->handshake.own_hello, sizeof(Hello));
        link_close(link);
    } else if (handshake_answer(&link->handshake, link->shared->config.identity, packet, size, &reply)) {
        transmit_handshake(link, &reply, sizeof reply);
        link->state = LINK_AWAITING_PROOF;
    } else {
        refuse(link);
    }
}

static void receive_reply(Link *link, const uint8_t *packet, size_t size) {
    const EndpointConfig *config = &link->shared->config;
    if (is_other_version(packet, size)) {
        fail(link, LINK_END_OTHER_VERSION);
    } else if (!handshake_check_server(&link->handshake, packet, size)) {
        refuse(link);
    } else if (!config->handlers.trust(config->context, &link->handshake.peer_key)) {
        fail(link, LINK_END_UNTRUSTED);
    } else {
        const SealedProof proof = handshake_prove_client(&link->handshake, config->identity);
        transmit_handshake(link, &proof, sizeof proof);
        become_open(link);
    }
}

static void receive_proof(Link *link, const uint8_t *packet, size_t size) {
    if (handshake_check_client(&link->handshake, packet, size))
        become_open(link);
    else
        refuse(link);
}

// ---- Receiving

static GByteArray *take_partial(Link *link) {
    link->shared->partial_bytes -= link->partial ? link->partial->len : 0;
    return g_steal_pointer(&link->partial);
}

static void assemble(Link *link, const uint8_t *chunk, size_t size, bool last) {
    LinkShared *shared = link->shared;
    const bool oversized = size + (link->partial ? link->partial->len : 0) > link->message_limit;
    if (oversized && shared->config.handlers.oversized)
        shared->config.handlers.oversized(shared->config.context, link, link->message_limit);
    if (oversized || (!last && shared->partial_bytes > MAX_PARTIAL_BYTES)) {
        if (link->state == LINK_OPEN)
            fail(link, LINK_END_OVERLOADED);
        return;
    }
    if (last && !link->partial) {
        shared->config.handlers.message(shared->config.context, link, chunk, size);
        return;
    }
    link->partial = g_byte_array_append(link->partial ? link->partial : g_byte_array_new(), chunk, (guint)size);
    shared->partial_bytes += size;
    if (last) {
        g_autoptr(GByteArray) message = take_partial(link);
        shared->config.handlers.message(shared->config.context, link, message->data, message->len);
    }
}

// ENet has spent a sequence number on a bad reliable packet, and would discard the true one: the link cannot go on.
static void receive_chunk(Link *link, const uint8_t *packet, size_t size) {
    uint8_t plain[1 + CHUNK_BYTES];
    if (size <= CIPHER_OVERHEAD_BYTES || size > MAX_PACKET_BYTES ||
        !cipher_open(&link->handshake.cipher, LANE_RELIABLE, packet, size, plain)) {
        refuse(link);
        return;
    }
    assemble(link, plain + 1, size - CIPHER_OVERHEAD_BYTES - 1, plain[0] == CHUNK_LAST);
}

static void receive_datagram(Link *link, const uint8_t *packet, size_t size) {
    uint8_t plain[MAX_DATAGRAM_BYTES];
    LinkShared *shared = link->shared;
    if (size > sizeof plain + CIPHER_OVERHEAD_BYTES ||
        !cipher_open(&link->handshake.cipher, LANE_UNRELIABLE, packet, size, plain)) {
        shared->counters.refused_packets++;
        return;
    }
    shared->config.handlers.datagram(shared->config.context, link, plain, size - CIPHER_OVERHEAD_BYTES);
}

void link_receive(Link *link, uint8_t channel, const uint8_t *packet, size_t size) {
    if (channel != LANE_RELIABLE) {
        if (link->state == LINK_OPEN)
            receive_datagram(link, packet, size);
        return;
    }
    switch (link->state) {
    case LINK_AWAITING_HELLO:
        receive_hello(link, packet, size);
        break;
    case LINK_AWAITING_REPLY:
        receive_reply(link, packet, size);
        break;
    case LINK_AWAITING_PROOF:
        receive_proof(link, packet, size);
        break;
    case LINK_OPEN:
        receive_chunk(link, packet, size);
        break;
    default:
        break;
    }
}

// ---- Beginning and end

void link_start(Link *link, LinkShared *shared, ENetPeer *peer, LinkState state) {
    *link = (Link){
        .shared = shared,
        .peer = peer,
        .state = state,
        .reports_end = state == LINK_AWAITING_REPLY,
        .message_limit = shared->config.message_bytes,
    };
    if (state == LINK_AWAITING_REPLY)
        handshake_begin(&link->handshake);
}

void link_connected(Link *link) {
    // The client chooses both, and with less our datagrams would be fragmented.
    if (link->peer->mtu < LINK_MTU || link->peer->channelCount != LANE_COUNT) {
        refuse(link);
        return;
    }
    link->deadline_us = g_get_monotonic_time() + HANDSHAKE_US;
    enet_peer_timeout(link->peer, 0, MIN_SILENCE_MS, MAX_SILENCE_MS);
    // With any deceleration ENet discards datagrams whenever the round trip grows; senders keep their own budgets.
    enet_peer_throttle_configure(link->peer, THROTTLE_INTERVAL_MS, THROTTLE_ACCELERATION, 0);
    if (link->state == LINK_AWAITING_REPLY)
        transmit_handshake(link, &link->handshake.own_hello, sizeof(Hello));
}

void link_close(Link *link) {
    link->reports_end = false;
    if (link->state != LINK_FAILED) {
        link->state = LINK_CLOSING;
        link->deadline_us = g_get_monotonic_time() + CLOSING_US;
    }
}

void link_maintain(Link *link, int64_t now_us) {
    if (link->state == LINK_FAILED || (link->state != LINK_OPEN && now_us > link->deadline_us)) {
        link_finish(link);
        return;
    }
    feed(link);
    if (link->state == LINK_CLOSING && link->outgoing.length == 0 && link->peer->state == ENET_PEER_STATE_CONNECTED)
        enet_peer_disconnect_later(link->peer, HANG_UP_CODE);
}

void link_finish(Link *link) {
    // A disconnect would make a slow reader's ENet discard the last messages, which say why the link is closing.
    if (link->state == LINK_CLOSING)
        enet_peer_reset(link->peer);
    else
        enet_peer_disconnect_now(link->peer, HANG_UP_CODE);
    link->state = LINK_FAILED;
    if (link->reports_end)
        link->shared->config.handlers.ended(link->shared->config.context, link, link->end);
    g_queue_clear_full(&link->outgoing, (GDestroyNotify)g_bytes_unref);
    if (link->partial)
        g_byte_array_unref(take_partial(link));
    sodium_memzero(link, sizeof *link);
}

// ---- Properties

void link_allow_messages(Link *link, size_t size) {
    link->message_limit = size;
}

const PublicKey *link_peer_key(const Link *link) {
    return &link->handshake.peer_key;
}

uint32_t link_round_trip_ms(const Link *link) {
    return link->peer->roundTripTime;
}

void link_address(const Link *link, char text[ADDRESS_TEXT_SIZE]) {
    enet_address_get_host_ip(&link->peer->address, text, ADDRESS_TEXT_SIZE);
}

void link_set_owner(Link *link, void *owner) {
    link->owner = owner;
}

void *link_owner(const Link *link) {
    return link->owner;
}
