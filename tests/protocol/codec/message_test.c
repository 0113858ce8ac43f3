#include "common/base/random.h"
#include "protocol/channel/link.h"
#include "protocol/codec/envelope.h"
#include "protocol/codec/room_codec.h"
#include "protocol/session/outbox.h"
#include "tests/support/test.h"

#include <math.h>

static bool passes_the_door(const ProtobufCMessage *message) {
    g_autoptr(GBytes) bytes = message_pack(message);
    g_auto(Arena) arena = {0};
    return message_read(message->descriptor, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &arena) != NULL;
}

TEST(enums_and_numbers_are_checked_at_any_depth) {
    M44__Argument *argument = &(M44__Argument){MESSAGE_OF(argument), .has_number = true, .number = 1};
    M44__Command command = {MESSAGE_OF(command), .kind = M44__COMMAND__KIND__ORDER, .n_arguments = 1,
                            .arguments = &argument};
    ck_assert(passes_the_door(&command.base));
    argument->number = NAN;
    ck_assert(!passes_the_door(&command.base));
    argument->number = 1;
    command.kind = 1000;
    ck_assert(!passes_the_door(&command.base));
}

TEST(a_command_for_every_unit_passes_and_a_memory_bomb_does_not) {
    g_autofree uint32_t *units = g_new(uint32_t, MAX_MATCH_UNITS);
    for (uint32_t i = 0; i < MAX_MATCH_UNITS; i++)
        units[i] = UINT32_MAX - i;
    M44__Command command = {MESSAGE_OF(command), .kind = M44__COMMAND__KIND__FORM, .n_units = MAX_MATCH_UNITS,
                            .units = units};
    ck_assert_uint_le(m44__command__get_packed_size(&command), MAX_COMMAND_BYTES);
    ck_assert(passes_the_door(&command.base));

    M44__Argument empty = {MESSAGE_OF(argument)};
    g_autofree M44__Argument **arguments = g_new(M44__Argument *, MAX_MATCH_UNITS);
    for (size_t i = 0; i < MAX_MATCH_UNITS; i++)
        arguments[i] = &empty;
    command = (M44__Command){MESSAGE_OF(command), .kind = M44__COMMAND__KIND__ORDER, .n_arguments = MAX_MATCH_UNITS,
                             .arguments = arguments};
    ck_assert(!passes_the_door(&command.base));
}

static void assert_does_not_contain_itself(const ProtobufCMessageDescriptor *type, int depth) {
    ck_assert_msg(depth < 16, "%s contains itself", type->name);
    for (unsigned i = 0; i < type->n_fields; i++)
        if (type->fields[i].type == PROTOBUF_C_TYPE_MESSAGE)
            assert_does_not_contain_itself(type->fields[i].descriptor, depth + 1);
}

TEST(no_message_can_nest_without_end) {
    assert_does_not_contain_itself(&m44__client_message__descriptor, 0);
    assert_does_not_contain_itself(&m44__server_message__descriptor, 0);
    assert_does_not_contain_itself(&m44__command__descriptor, 0);
}

static bool decode_room(const uint8_t *bytes, size_t size, RoomState *room) {
    g_auto(Arena) arena = {0};
    const M44__ServerMessage *message = message_read(&m44__server_message__descriptor, bytes, size, &arena);
    return message && message->body_case == M44__SERVER_MESSAGE__BODY_ROOM && room_state_decode(message->room, room);
}

static GBytes *encode_sample_room(void) {
    const RoomState room = {
        .id = 3,
        .name = "Комната",
        .phase = ROOM_RUNNING,
        .revision = 9,
        .host = 5,
        .options = room_default_options(UINT64_MAX),
        .slots = {{1, 5, "Ada", "", {0, 2, ROOM_NORMAL}, false, true, 1500, 3},
                  {4, NO_PLAYER, "swarm", "swarm", {15, 1, ROOM_HARD}, true, true, 0, 0}},
        .slot_count = 2,
        .spectators = {{6, "Watcher"}},
        .spectator_count = 1,
        .paused = true,
        .speed_percent = 200,
    };
    return room_state_encode(&room);
}

TEST(a_room_survives_the_wire) {
    g_autoptr(GBytes) sent = encode_sample_room();
    RoomState room;
    ck_assert(decode_room(g_bytes_get_data(sent, NULL), g_bytes_get_size(sent), &room));
    ck_assert(room.options.sector == UINT64_MAX && room.slots[1].settings.team == 15 && room.paused);
    g_autoptr(GBytes) again = room_state_encode(&room);
    ck_assert(g_bytes_equal(sent, again));
}

TEST(a_garbled_room_is_refused_or_safe_to_draw) {
    g_autoptr(GBytes) sent = encode_sample_room();
    const size_t size = g_bytes_get_size(sent);
    Random random = {1};
    for (int i = 0; i < 5000; i++) {
        g_autofree uint8_t *bytes = g_memdup2(g_bytes_get_data(sent, NULL), size);
        bytes[random_below(&random, size)] = (uint8_t)random_next(&random);
        RoomState room;
        if (!decode_room(bytes, size, &room))
            continue;
        ck_assert(room.phase < ROOM_PHASE_COUNT && g_utf8_validate(room.name, -1, NULL));
        for (uint32_t slot = 0; slot < room.slot_count; slot++)
            ck_assert(room.slots[slot].settings.colour < MAX_COLONIES && !strchr(room.slots[slot].name, '\n'));
    }
}

TEST(the_oldest_unacknowledged_commands_ride_in_each_input_while_they_fit) {
    Outbox outbox = {0};
    static const size_t SIZES[] = {10, 20, MAX_DATAGRAM_BYTES, 30};
    for (uint32_t i = 0; i < G_N_ELEMENTS(SIZES); i++)
        ck_assert_uint_eq(outbox_add(&outbox, g_bytes_new_take(g_malloc0(SIZES[i]), SIZES[i])), i + 1);
    static const size_t RIDING[] = {2, 1, 0, 1, 0};
    for (uint32_t done = 0; done < G_N_ELEMENTS(RIDING); done++) {
        outbox_acknowledge(&outbox, done);
        M44__Input input = {MESSAGE_OF(input)};
        ProtobufCBinaryData fields[MAX_REPEATED_COMMANDS];
        outbox_fill(&outbox, &input, fields);
        ck_assert(input.first_number == done + 1 && input.n_commands == RIDING[done]);
    }
    outbox_acknowledge(&outbox, 100);
    ck_assert_uint_eq(outbox.done, 4);
}
