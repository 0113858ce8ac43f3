// Whatever one client sends, it is refused, and the server goes on for the others.
#include "protocol/codec/room_codec.h"
#include "tests/e2e/support/raw_client.h"

#include <unistd.h>

static void assert_still_serves(Stage *stage, Player *bystander) {
    session_say(bystander->session, "still here", false);
    AWAIT(stage, player_heard(bystander, CHAT_ALL, "still here"));
    ck_assert_int_eq(bystander->events[SESSION_EVENT_REFUSED], 0);
}

static Player *add_bystander(Stage *stage) {
    Player *bystander = stage_connect(stage, "Bystander", NULL);
    stage_host(stage, bystander);
    return bystander;
}

static RawClient *raw_in_match(Stage *stage) {
    RawClient *raw = raw_log_in(stage);
    const RoomOptions options = stage_room_options();
    M44__RoomOptions encoded = room_options_encode(&options);
    M44__CreateRoom create = {MESSAGE_OF(create_room), .name = field_of_text("Raw"), .options = &encoded};
    M44__ColonyChoice idle = {MESSAGE_OF(colony_choice), .has_stock_name = true, .stock_name = field_of_text("idle")};
    M44__AddComputer add = {MESSAGE_OF(add_computer), .colony = &idle};
    raw_send(raw, LANE_RELIABLE, CLIENT_MESSAGE(CREATE_ROOM, .create_room = &create));
    raw_send(raw, LANE_RELIABLE, CLIENT_MESSAGE(ADD_COMPUTER, .add_computer = &add));
    raw_send(raw, LANE_RELIABLE, CLIENT_MESSAGE(START, .start = EMPTY_MESSAGE));
    AWAIT(stage, raw_pump(raw)->epoch != 0);
    return raw;
}

// The command is not well formed, so each time that it is obeyed shows as a refusal.
static GBytes *input_with_command(const RawClient *raw, uint32_t number) {
    ProtobufCBinaryData command = field_of_text("?");
    const M44__Input input = {MESSAGE_OF(input), .epoch = raw->epoch, .first_number = number, .n_commands = 1,
                              .commands = &command};
    return message_pack(&input.base);
}

typedef enum { FORGED, REPLAYED, GARBLED, TRUNCATED, DAMAGE_COUNT } Damage;

// Takes the message.
static void send_damaged(RawClient *raw, Lane lane, GBytes *message, Damage damage) {
    Cipher cipher = raw->handshake.cipher;
    cipher.send_key[0] ^= damage == FORGED;
    g_autoptr(GByteArray) packet = raw_seal(damage == REPLAYED ? &raw->handshake.cipher : &cipher, lane, message);
    if (damage == REPLAYED)
        raw_transmit(raw, lane, packet->data, packet->len);
    packet->data[packet->len / 2] ^= damage == GARBLED;
    raw_transmit(raw, lane, packet->data, damage == TRUNCATED ? CIPHER_OVERHEAD_BYTES / 2 : packet->len);
}

TEST(a_bad_datagram_is_passed_over) {
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(RawClient) raw = raw_in_match(stage);
    for (Damage damage = 0; damage < DAMAGE_COUNT; damage++)
        send_damaged(raw, LANE_UNRELIABLE, input_with_command(raw, damage <= REPLAYED ? 1 : 2), damage);
    AWAIT(stage, raw_pump(raw)->commands_done == 1 && raw->refusal_count > 0);
    ck_assert_int_eq(stage_status(stage, "refused_packets"), DAMAGE_COUNT);
    ck_assert_int_eq(raw_pump(raw)->refusal_count, 1);

    raw_send(raw, LANE_UNRELIABLE, input_with_command(raw, 2));
    AWAIT(stage, raw_pump(raw)->commands_done == 2);
}

TEST(a_bad_reliable_packet_ends_only_its_link) {
    g_autoptr(Stage) stage = stage_new();
    Player *bystander = add_bystander(stage);
    for (Damage damage = 0; damage < DAMAGE_COUNT; damage++) {
        g_autoptr(RawClient) raw = raw_log_in(stage);
        send_damaged(raw, LANE_RELIABLE, CLIENT_MESSAGE(LEAVE_ROOM, .leave_room = EMPTY_MESSAGE), damage);
        AWAIT(stage, raw_pump(raw)->hung_up);
    }
    ck_assert_int_eq(stage_status(stage, "refused_packets"), DAMAGE_COUNT);
    assert_still_serves(stage, bystander);
}

TEST(a_command_that_comes_by_both_lanes_is_obeyed_once) {
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(RawClient) raw = raw_in_match(stage);
    raw_send(raw, LANE_UNRELIABLE, input_with_command(raw, 1));
    AWAIT(stage, raw_pump(raw)->commands_done == 1);

    for (uint32_t number = 1; number <= 2; number++) {
        M44__NumberedCommand again = {MESSAGE_OF(numbered_command), .epoch = raw->epoch, .number = number,
                                      .command = field_of_text("?")};
        raw_send(raw, LANE_RELIABLE, CLIENT_MESSAGE(COMMAND, .command = &again));
    }
    // This refusal is the last, since the server answers it only after the match has answered the commands.
    AWAIT(stage, raw_pump(raw)->commands_done == 2);
    raw_send(raw, LANE_RELIABLE, CLIENT_MESSAGE(START, .start = EMPTY_MESSAGE));
    AWAIT(stage, strstr(raw_pump(raw)->refusals->str, "already begun"));
    ck_assert_int_eq(raw->refusal_count, 3);
}

TEST(sealed_nonsense_and_floods_are_told_why_and_cut_off) {
    g_autoptr(Stage) stage = stage_new();
    Player *bystander = add_bystander(stage);

    g_autoptr(RawClient) babbler = raw_log_in(stage);
    raw_send(babbler, LANE_RELIABLE, g_bytes_new_static("\xff\xff\xff\xff", 4));
    AWAIT(stage, raw_pump(babbler)->hung_up);
    ASSERT_CONTAINS(babbler->refusals->str, "could not understand");

    Player *flooder = stage_connect(stage, "Flooder", NULL);
    for (int i = 0; i < 5000; i++)
        session_leave_room(flooder->session);
    stage_expect_failure(stage, flooder, "more than the server allows");
    assert_still_serves(stage, bystander);
}

TEST(silent_stalled_and_half_open_connections_are_let_go) {
    enum { MORE_THAN_THE_SERVERS_LINKS = 1100 };
    g_autoptr(Stage) stage = stage_new();
    Player *player = stage_connect(stage, "Player", NULL);
    stage_skirmish(stage, player, "idle");
    g_autoptr(RawClient) stalled = raw_in_match(stage);
    g_autoptr(RawClient) silent = raw_connect(stage);

    // These never answer the server's answer.
    ENetHost *half_open = enet_host_create(NULL, MORE_THAN_THE_SERVERS_LINKS, LANE_COUNT, 0, 0);
    for (int i = 0; i < MORE_THAN_THE_SERVERS_LINKS; i++) {
        enet_host_connect(half_open, &silent->peer->address, LANE_COUNT, 0);
        enet_host_flush(half_open);
    }
    stage_move_base(stage, player);
    AWAIT(stage, raw_pump(silent)->hung_up);
    enet_host_destroy(half_open);

    stage_connect(stage, "Newcomer", NULL);
    for (json_int_t players = 0; players != 2; players = stage_status(stage, "players")) {
        const int32_t tick = player_tick(player);
        AWAIT(stage, player_tick(player) > tick + 40);
    }
    assert_still_serves(stage, player);
}

TEST(a_player_is_no_operator) {
    g_autoptr(Stage) stage = stage_new();
    Player *host = add_bystander(stage);
    session_administer(host->session, (const char *const[]){"shutdown", NULL});
    stage_expect_refusal(stage, host, "does not take that request");
    ck_assert_int_eq(stage_status(stage, "players"), 1);
}

TEST(another_version_is_answered_with_ours) {
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(RawClient) raw = raw_connect(stage);
    static const char HELLO[] = "M-44\x7f\x01 and whatever that version sends";
    raw_transmit(raw, LANE_RELIABLE, HELLO, sizeof HELLO);
    AWAIT(stage, raw_pump(raw)->hung_up);
    ck_assert_uint_eq(handshake_version(g_bytes_get_data(raw->greeting, NULL), g_bytes_get_size(raw->greeting)),
                      PROTOCOL_VERSION);
}

TEST(noise_and_oversized_datagrams_harm_nobody) {
    g_autoptr(Stage) stage = stage_new();
    Player *bystander = add_bystander(stage);
    uint16_t port = 0;
    const int socket = loopback_socket(&port);
    const struct sockaddr_in server = loopback_address(stage->invite.port);
    Random random = {1};
    uint8_t noise[2 * ENET_PROTOCOL_MAXIMUM_MTU];
    for (size_t size = sizeof noise; size > 0; size = size * 9 / 10) {
        for (size_t i = 0; i < size; i++)
            noise[i] = (uint8_t)random_next(&random);
        sendto(socket, noise, size, 0, (const struct sockaddr *)&server, sizeof server);
    }
    close(socket);

    g_autoptr(RawClient) raw = raw_connect(stage);
    raw_transmit(raw, LANE_RELIABLE, noise, sizeof(Hello));
    AWAIT(stage, raw_pump(raw)->hung_up);
    ck_assert_int_gt(stage_status(stage, "socket_errors"), 0);
    assert_still_serves(stage, bystander);
}
