#include "tests/fuzz/handshake/dialogue.h"

#include "protocol/channel/link_private.h"

#include <string.h>

// A step is its kind, the number of its bytes, and those.
typedef enum {
    STEP_HANDSHAKE, // the true next message, with the bytes laid over it by exclusive or
    STEP_DATAGRAM,  // past ENet
    STEP_RELIABLE,
    STEP_UNRELIABLE,
    STEP_SEALED_RELIABLE,
    STEP_SEALED_UNRELIABLE,
    STEP_LONG_CHUNK, // the bytes, repeated to about the size of the largest
    STEP_REPLAY,     // of the last sealed packet, on the lane that the first byte gives
    STEP_KIND_COUNT,
} StepKind;

enum { MESSAGE_LIMIT_BYTES = 2 * CHUNK_BYTES, MOST_STEPS = 32, ROUNDS = 3 };

typedef struct {
    const Identity *identity;
    bool endpoint_is_server;
    Endpoint *endpoint;
    ENetHost *host;
    ENetPeer *peer;
    Handshake handshake;
    GBytes *greeting; // the endpoint's first packet
    int handshake_steps;
    bool has_proved;
    GByteArray *last_sealed;
    size_t unheard_bytes; // sealed, and not yet handed on
    bool is_open;
} Dialogue;

// ---- The endpoint's owner

static bool on_trust(void *context, const PublicKey *key) {
    const Dialogue *dialogue = context;
    g_assert_cmpmem(key, sizeof *key, &dialogue->identity->public_key, sizeof *key);
    return true;
}

static void on_opened(void *context, Link *link) {
    Dialogue *dialogue = context;
    g_assert_true(dialogue->has_proved && !dialogue->is_open);
    on_trust(dialogue, link_peer_key(link));
    dialogue->is_open = true;
}

static void on_message(void *context, Link *link, const uint8_t *data, size_t size) {
    Dialogue *dialogue = context;
    g_assert_true(dialogue->is_open && size <= MESSAGE_LIMIT_BYTES && size <= dialogue->unheard_bytes);
    dialogue->unheard_bytes -= size;
    g_autoptr(GBytes) echo = g_bytes_new(data, size);
    if (size > 0)
        link_send(link, echo);
}

static void on_ended(void *context, Link *link G_GNUC_UNUSED, LinkEnd end G_GNUC_UNUSED) {
    ((Dialogue *)context)->is_open = false;
}

static bool on_search(void *context G_GNUC_UNUSED, ServerCard *card) {
    *card = (ServerCard){.players = UINT32_MAX, .player_limit = UINT32_MAX, .rooms = UINT32_MAX};
    memset(card->name, 'x', sizeof card->name - 1);
    return true;
}

// ---- The peer

// Loopback delivers at once, so a few rounds settle any exchange.
static void exchange(Dialogue *dialogue) {
    for (int round = 0; round < ROUNDS; round++) {
        for (ENetEvent event; enet_host_service(dialogue->host, &event, 0) > 0; enet_packet_destroy(event.packet))
            if (event.packet && !dialogue->greeting)
                dialogue->greeting = g_bytes_new(event.packet->data, event.packet->dataLength);
        endpoint_service(dialogue->endpoint);
    }
}

static void transmit(Dialogue *dialogue, Lane lane, const void *bytes, size_t size) {
    ENetPacket *packet = enet_packet_create(bytes, size, lane == LANE_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : 0);
    if (enet_peer_send(dialogue->peer, (uint8_t)lane, packet) < 0)
        enet_packet_destroy(packet);
}

// True if it was left as it was.
static bool transmit_garbled(Dialogue *dialogue, void *message, size_t size, const uint8_t *noise, size_t noise_size) {
    uint8_t changes = 0;
    for (size_t i = 0; i < MIN(size, noise_size); i++) {
        ((uint8_t *)message)[i] ^= noise[i];
        changes |= noise[i];
    }
    transmit(dialogue, LANE_RELIABLE, message, size);
    return changes == 0;
}

static void shake_hands(Dialogue *dialogue, const uint8_t *noise, size_t noise_size) {
    Handshake *handshake = &dialogue->handshake;
    size_t size = 0;
    const uint8_t *greeting = dialogue->greeting ? g_bytes_get_data(dialogue->greeting, &size) : NULL;
    const int step = dialogue->handshake_steps++;
    HandshakeReply reply = {.hello = handshake->own_hello};
    if (dialogue->endpoint_is_server && step == 0) {
        transmit_garbled(dialogue, &reply.hello, sizeof reply.hello, noise, noise_size);
    } else if (dialogue->endpoint_is_server && step == 1 && handshake_check_server(handshake, greeting, size)) {
        reply.proof = handshake_prove_client(handshake, dialogue->identity);
        dialogue->has_proved = transmit_garbled(dialogue, &reply.proof, sizeof reply.proof, noise, noise_size);
    } else if (!dialogue->endpoint_is_server && step == 0 &&
               handshake_answer(handshake, dialogue->identity, greeting, size, &reply)) {
        dialogue->has_proved = transmit_garbled(dialogue, &reply, sizeof reply, noise, noise_size);
    }
}

static void transmit_sealed(Dialogue *dialogue, Lane lane, const uint8_t *plain, size_t size) {
    GByteArray *packet = g_byte_array_set_size(dialogue->last_sealed, (guint)size + CIPHER_OVERHEAD_BYTES);
    cipher_seal(&dialogue->handshake.cipher, lane, plain, size, packet->data);
    dialogue->unheard_bytes += size;
    transmit(dialogue, lane, packet->data, packet->len);
}

static void take_step(Dialogue *dialogue, StepKind kind, const uint8_t *bytes, size_t size) {
    uint8_t buffer[CHUNK_BYTES + 2];
    for (size_t i = 0; i < (kind == STEP_LONG_CHUNK ? sizeof buffer : size); i++)
        buffer[i] = size > 0 ? bytes[i % size] : 0;
    switch (kind) {
    case STEP_HANDSHAKE:
        shake_hands(dialogue, bytes, size);
        break;
    case STEP_DATAGRAM:
        enet_socket_send(dialogue->host->socket, &dialogue->peer->address,
                         &(ENetBuffer){.data = buffer, .dataLength = size}, 1);
        break;
    case STEP_RELIABLE:
    case STEP_UNRELIABLE:
        transmit(dialogue, kind == STEP_RELIABLE ? LANE_RELIABLE : LANE_UNRELIABLE, bytes, size);
        break;
    case STEP_SEALED_RELIABLE:
    case STEP_SEALED_UNRELIABLE:
        transmit_sealed(dialogue, kind == STEP_SEALED_RELIABLE ? LANE_RELIABLE : LANE_UNRELIABLE, bytes, size);
        break;
    case STEP_LONG_CHUNK:
        transmit_sealed(dialogue, LANE_RELIABLE, buffer, sizeof buffer - size % 3);
        break;
    default:
        transmit(dialogue, size > 0 ? bytes[0] % LANE_COUNT : LANE_UNRELIABLE, dialogue->last_sealed->data,
                 dialogue->last_sealed->len);
    }
    exchange(dialogue);
}

static void connect_ends(Dialogue *dialogue) {
    const EndpointConfig config = {.identity = dialogue->identity,
                                   .handlers = {on_trust, on_opened, on_message, on_message, on_ended, on_search, NULL},
                                   .context = dialogue,
                                   .message_bytes = MESSAGE_LIMIT_BYTES,
                                   .backlog_bytes = MESSAGE_LIMIT_BYTES,
                                   .links = 2,
                                   .links_per_address = 2};
    ENetAddress address = {.host = htonl(INADDR_LOOPBACK)};
    dialogue->host = enet_host_create(&address, 1, LANE_COUNT, 0, 0);
    dialogue->peer = dialogue->host->peers;
    if (dialogue->endpoint_is_server) {
        dialogue->endpoint = endpoint_listen(&(Invite){.host = "127.0.0.1"}, &config, NULL);
        address.port = endpoint_port(dialogue->endpoint);
        enet_host_connect(dialogue->host, &address, LANE_COUNT, 0);
    } else {
        dialogue->endpoint =
            endpoint_for_client(&(Invite){.host = "127.0.0.1", .port = dialogue->host->address.port}, &config, NULL);
        endpoint_connect(dialogue->endpoint, G_USEC_PER_SEC);
    }
    exchange(dialogue);
}

void dialogue_play(const Identity *identity, bool endpoint_is_server, const uint8_t *script, size_t size) {
    g_autoptr(GByteArray) last_sealed = g_byte_array_new();
    Dialogue dialogue = {.identity = identity, .endpoint_is_server = endpoint_is_server, .last_sealed = last_sealed};
    handshake_begin(&dialogue.handshake);
    connect_ends(&dialogue);
    // The peer keeps the endpoint's address, to which alone it sends.
    for (size_t at = 0, steps = 0; at + 2 <= size && steps < MOST_STEPS && dialogue.peer->address.port != 0; steps++) {
        const size_t length = MIN(script[at + 1], size - at - 2);
        take_step(&dialogue, script[at] % STEP_KIND_COUNT, script + at + 2, length);
        at += 2 + length;
    }
    enet_peer_disconnect_now(dialogue.peer, 1);
    endpoint_service(dialogue.endpoint);
    endpoint_free(dialogue.endpoint);
    enet_host_destroy(dialogue.host);
    g_clear_pointer(&dialogue.greeting, g_bytes_unref);
}

static GByteArray *add_step(GByteArray *script, StepKind kind, const void *bytes, uint8_t size) {
    g_byte_array_append(script, (uint8_t[]){(uint8_t)kind, size}, 2);
    return g_byte_array_append(script, bytes, size);
}

GPtrArray *dialogue_examples(void) {
    static const uint8_t SEARCH[SEARCH_BYTES] = {0xFF, 0xFF, 'M', '-', '4', '4', '?'};
    GPtrArray *scripts = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
    for (StepKind kind = 0; kind < STEP_KIND_COUNT; kind++) {
        GByteArray *script = add_step(add_step(g_byte_array_new(), STEP_HANDSHAKE, "", 0), STEP_HANDSHAKE, "", 0);
        add_step(add_step(script, STEP_SEALED_RELIABLE, "\1more", 5), kind, "\0last", 5);
        g_ptr_array_add(scripts, script);
        g_ptr_array_add(scripts, add_step(g_byte_array_new(), kind, "\0\0\0\0\0\1", 6));
    }
    g_ptr_array_add(scripts, add_step(g_byte_array_new(), STEP_DATAGRAM, SEARCH, sizeof SEARCH));
    g_ptr_array_add(scripts, add_step(g_byte_array_new(), STEP_DATAGRAM, "\xFF\xFFgone", 6));
    return scripts;
}
