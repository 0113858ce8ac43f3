#include "server/host/threads/audience.h"

#include "protocol/channel/link.h"
#include "protocol/codec/envelope.h"

#include <glib/gi18n.h>

enum { STATE_FRAMING_BYTES = 15 };
_Static_assert(MAX_STATE_PACKET_BYTES + STATE_FRAMING_BYTES <= MAX_DATAGRAM_BYTES, "a State fits in a datagram");

typedef struct {
    Audience *audience;
    uint32_t epoch;
    size_t slot;
    Viewer *viewer;
    uint32_t commands_done;
    bool owed_state; // it has yet to hear of commands_done
    bool has_begun;  // it has been sent the match's start
} Member;

static void member_clear(void *member) {
    viewer_free(((Member *)member)->viewer);
}

static void delivery_clear(void *delivery) {
    g_bytes_unref(((Delivery *)delivery)->bytes);
}

void audience_init(Audience *audience, Match *match) {
    *audience = (Audience){.match = match, .members = g_array_new(FALSE, FALSE, sizeof(Member))};
    g_array_set_clear_func(audience->members, member_clear);
}

void audience_clear(Audience *audience) {
    g_clear_pointer(&audience->members, g_array_unref);
    g_clear_pointer(&audience->deliveries, g_array_unref);
    arena_free(&audience->scratch);
}

static Member *member_at(const Audience *audience, guint index) {
    return &g_array_index(audience->members, Member, index);
}

static Member *find_member(const Audience *audience, uint32_t epoch) {
    for (guint i = 0; i < audience->members->len; i++)
        if (member_at(audience, i)->epoch == epoch)
            return member_at(audience, i);
    return NULL;
}

bool audience_has(const Audience *audience, uint32_t epoch) {
    return find_member(audience, epoch) != NULL;
}

bool audience_has_begun(const Audience *audience, uint32_t epoch) {
    const Member *member = find_member(audience, epoch);
    return member && member->has_begun;
}

void audience_attach(Audience *audience, uint32_t epoch, size_t slot) {
    const Member member = {audience, epoch, slot, viewer_new(audience->match, slot, (uint8_t)epoch), 0, false, false};
    if (audience->is_local)
        viewer_widen_budget(member.viewer);
    g_array_append_val(audience->members, member);
}

void audience_detach(Audience *audience, uint32_t epoch) {
    g_array_remove_index(audience->members, (guint)(find_member(audience, epoch) - member_at(audience, 0)));
}

// Takes the bytes.
static void deliver(Audience *audience, uint32_t epoch, bool reliable, GBytes *bytes) {
    if (!audience->deliveries) {
        audience->deliveries = g_array_new(FALSE, FALSE, sizeof(Delivery));
        g_array_set_clear_func(audience->deliveries, delivery_clear);
    }
    const Delivery delivery = {epoch, reliable, bytes};
    g_array_append_val(audience->deliveries, delivery);
}

void audience_refuse(Audience *audience, uint32_t epoch, const char *cause) {
    deliver(audience, epoch, true, refusal_pack(N_("The order was refused."), cause));
}

const M44__Command *audience_read_command(Audience *audience, uint32_t epoch, uint32_t number,
                                          ProtobufCBinaryData bytes, size_t *slot) {
    Member *member = find_member(audience, epoch);
    member->commands_done = number;
    member->owed_state = true;
    *slot = member->slot;
    if (member->slot == VIEWER_ALL_SEEING) {
        deliver(member->audience, member->epoch, true, refusal_pack(N_("A spectator cannot give orders."), ""));
        return NULL;
    }
    arena_reset(&audience->scratch);
    const M44__Command *command = message_read(&m44__command__descriptor, bytes.data, bytes.len, &audience->scratch);
    if (!command)
        audience_refuse(audience, epoch, "it is not a well-formed command");
    return command;
}

void audience_acknowledge(Audience *audience, uint32_t epoch, uint32_t number, ProtobufCBinaryData bytes) {
    Member *member = find_member(audience, epoch);
    member->commands_done = number;
    viewer_acknowledge(member->viewer, bytes.data, bytes.len);
}

void audience_confirm(Audience *audience, uint32_t epoch) {
    find_member(audience, epoch)->owed_state = true;
}

void audience_tell(Audience *audience, uint32_t epoch, GBytes *message) {
    deliver(audience, epoch, true, message);
}

void audience_rejoin(Audience *audience) {
    for (guint i = 0; i < audience->members->len; i++)
        viewer_rejoin(member_at(audience, i)->viewer, audience->match);
}

void audience_observe(Audience *audience) {
    for (guint i = 0; i < audience->members->len; i++)
        viewer_observe(member_at(audience, i)->viewer);
}

static void send_news(void *context, const M44__MatchNews *news) {
    Member *member = context;
    member->has_begun = true;
    M44__MatchNews borrowed = *news;
    M44__News body = {MESSAGE_OF(news), .epoch = member->epoch, .news = &borrowed};
    deliver(member->audience, member->epoch, true, SERVER_MESSAGE(NEWS, .news = &body));
}

static void send_state(void *context, const uint8_t *bytes, size_t size) {
    Member *member = context;
    const M44__State state = {MESSAGE_OF(state), .epoch = member->epoch, .commands_done = member->commands_done,
                              .has_view = size > 0, .view = field_of(bytes, size)};
    deliver(member->audience, member->epoch, false, message_pack(&state.base));
    member->owed_state = false;
}

GArray *audience_send(Audience *audience) {
    for (guint i = 0; i < audience->members->len; i++) {
        Member *member = member_at(audience, i);
        viewer_send(member->viewer, &(ViewerSink){send_news, send_state, member});
        if (member->owed_state)
            send_state(member, NULL, 0);
    }
    return g_steal_pointer(&audience->deliveries);
}
