#include "tests/e2e/support/raw_client.h"

static void read_message(RawClient *raw, const M44__ServerMessage *message) {
    if (message->body_case == M44__SERVER_MESSAGE__BODY_NEWS)
        raw->epoch = message->news->epoch;
    if (message->body_case == M44__SERVER_MESSAGE__BODY_REFUSAL ||
        message->body_case == M44__SERVER_MESSAGE__BODY_GOODBYE) {
        g_string_append_len(raw->refusals, (const char *)message->refusal->reason.data,
                            (gssize)message->refusal->reason.len);
        raw->refusal_count++;
    }
}

static void read_packet(RawClient *raw, Lane lane, const ENetPacket *packet) {
    if (!raw->greeting) {
        raw->greeting = g_bytes_new(packet->data, packet->dataLength);
        return;
    }
    const size_t size = packet->dataLength - CIPHER_OVERHEAD_BYTES;
    g_autofree uint8_t *plain = g_malloc(size);
    ck_assert(cipher_open(&raw->handshake.cipher, lane, packet->data, packet->dataLength, plain));
    g_auto(Arena) arena = {0};
    if (lane == LANE_UNRELIABLE) {
        const M44__State *state = message_read(&m44__state__descriptor, plain, size, &arena);
        raw->commands_done = state->commands_done;
        return;
    }
    g_byte_array_append(raw->partial, plain + 1, (guint)size - 1);
    if (plain[0] == 0) {
        read_message(raw,
                     message_read(&m44__server_message__descriptor, raw->partial->data, raw->partial->len, &arena));
        g_byte_array_set_size(raw->partial, 0);
    }
}

RawClient *raw_pump(RawClient *raw) {
    for (ENetEvent event; enet_host_service(raw->host, &event, 0) > 0;) {
        raw->connected = raw->connected || event.type == ENET_EVENT_TYPE_CONNECT;
        raw->hung_up = raw->hung_up || event.type == ENET_EVENT_TYPE_DISCONNECT;
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            read_packet(raw, (Lane)event.channelID, event.packet);
            enet_packet_destroy(event.packet);
        }
    }
    return raw;
}

RawClient *raw_connect(Stage *stage) {
    RawClient *raw = g_new(RawClient, 1);
    *raw = (RawClient){.host = enet_host_create(NULL, 1, LANE_COUNT, 0, 0),
                       .refusals = g_string_new(""),
                       .partial = g_byte_array_new()};
    const ENetAddress server = {.host = htonl(INADDR_LOOPBACK), .port = stage->invite.port};
    raw->peer = enet_host_connect(raw->host, &server, LANE_COUNT, 0);
    AWAIT(stage, raw_pump(raw)->connected);
    enet_peer_throttle_configure(raw->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_ACCELERATION,
                                 0);
    return raw;
}

RawClient *raw_log_in(Stage *stage) {
    const Identity identity = identity_generate();
    RawClient *raw = raw_connect(stage);
    handshake_begin(&raw->handshake);
    raw_transmit(raw, LANE_RELIABLE, &raw->handshake.own_hello, sizeof(Hello));
    AWAIT(stage, raw_pump(raw)->greeting);
    ck_assert(handshake_check_server(&raw->handshake, g_bytes_get_data(raw->greeting, NULL),
                                     g_bytes_get_size(raw->greeting)));
    const SealedProof proof = handshake_prove_client(&raw->handshake, &identity);
    raw_transmit(raw, LANE_RELIABLE, &proof, sizeof proof);
    M44__Login login = {MESSAGE_OF(login), .name = field_of_text("Raw")};
    raw_send(raw, LANE_RELIABLE, CLIENT_MESSAGE(LOGIN, .login = &login));
    return raw;
}

void raw_free(RawClient *raw) {
    enet_peer_disconnect_now(raw->peer, 1);
    enet_host_destroy(raw->host);
    g_clear_pointer(&raw->greeting, g_bytes_unref);
    g_byte_array_unref(raw->partial);
    g_string_free(raw->refusals, TRUE);
    g_free(raw);
}

void raw_transmit(RawClient *raw, Lane lane, const void *packet, size_t size) {
    ENetPacket *copy = enet_packet_create(packet, size, lane == LANE_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : 0);
    ck_assert_int_eq(enet_peer_send(raw->peer, (uint8_t)lane, copy), 0);
    enet_host_flush(raw->host);
}

GByteArray *raw_seal(Cipher *cipher, Lane lane, GBytes *message) {
    g_autoptr(GByteArray) plain = g_bytes_unref_to_array(message);
    if (lane == LANE_RELIABLE)
        g_byte_array_prepend(plain, &(uint8_t){0}, 1);
    GByteArray *packet = g_byte_array_set_size(g_byte_array_new(), plain->len + CIPHER_OVERHEAD_BYTES);
    cipher_seal(cipher, lane, plain->data, plain->len, packet->data);
    return packet;
}

void raw_send(RawClient *raw, Lane lane, GBytes *message) {
    g_autoptr(GByteArray) packet = raw_seal(&raw->handshake.cipher, lane, message);
    raw_transmit(raw, lane, packet->data, packet->len);
}
