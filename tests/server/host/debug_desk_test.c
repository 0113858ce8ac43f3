#include "protocol/codec/envelope.h"
#include "protocol/codec/message.h"
#include "server/host/threads/debug_desk.h"
#include "tests/support/test.h"

enum { EPOCH = 1 };

static void ignore_pace(void *context G_GNUC_UNUSED, bool runs G_GNUC_UNUSED) {
}

TEST(a_request_in_a_clients_first_frame_is_answered_after_the_start_and_with_the_source) {
    g_autoptr(Stock) stock = stock_load(NULL);
    g_autoptr(Colony) colony = colony_compile(stock, NULL, NULL);
    g_auto(MatchSetup)
        setup = {.width_m = 128, .height_m = 128, .slots = {{.is_person = true}, {.team = 1}}, .slot_count = 2};
    match_slot_seat(&setup.slots[0], colony);
    match_slot_seat(&setup.slots[1], colony);
    g_autoptr(Match) match = match_new(&setup, NULL);
    Audience audience;
    audience_init(&audience, match);
    DebugDesk *desk = debug_desk_new(NULL, &audience, ignore_pace, NULL);
    audience_attach(&audience, EPOCH, 0);
    const M44__DebugRequest request = {MESSAGE_OF(debug_request), .kind = M44__DEBUG_REQUEST__KIND__BREAK};
    g_autoptr(GBytes) packed = message_pack(&request.base);
    debug_desk_obey(desk, EPOCH, field_of_bytes(packed));

    g_autoptr(GString) told = g_string_new(NULL);
    g_auto(Arena) arena = {0};
    for (int frame = 0; frame < 2; frame++) {
        debug_desk_report(desk);
        g_autoptr(GArray) deliveries = audience_send(&audience);
        for (guint i = 0; deliveries && i < deliveries->len; i++) {
            const Delivery *delivery = &g_array_index(deliveries, Delivery, i);
            if (!delivery->reliable)
                continue;
            const ProtobufCBinaryData bytes = field_of_bytes(delivery->bytes);
            const M44__ServerMessage *message =
                message_read(&m44__server_message__descriptor, bytes.data, bytes.len, &arena);
            if (message->body_case == M44__SERVER_MESSAGE__BODY_NEWS && message->news->news->start)
                g_string_append(told, "start, ");
            if (message->body_case == M44__SERVER_MESSAGE__BODY_DEBUG_REPORT)
                g_string_append(told, message->debug_report->sources ? "source" : "bare report");
        }
    }
    ck_assert_str_eq(told->str, "start, source");
    debug_desk_free(desk);
    audience_clear(&audience);
}
