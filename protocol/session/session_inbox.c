#include "common/base/file.h"
#include "protocol/codec/filler_codec.h"
#include "protocol/codec/message.h"
#include "protocol/codec/result_check.h"
#include "protocol/codec/room_codec.h"
#include "protocol/session/session_private.h"
#include "protocol/view/view.h"

#include <glib/gi18n.h>

enum { CHAT_HISTORY = 200 };

static void miss_result(Session *session) {
    session_forget_match(session);
    session_raise_refusal(session, N_("The match ended while you were away."), "");
}

static bool receive_welcome(Session *session, const M44__Welcome *welcome) {
    ServerInfo *info = &session->info;
    g_free(info->colonies);
    *info = (ServerInfo){
        .player = welcome->player,
        .fingerprint = session->server.fingerprint,
        .is_private = welcome->private_server,
        .match_unit_cap = welcome->match_unit_cap,
        .colonies = g_new0(StockColony, welcome->n_colonies),
        .colony_count = welcome->n_colonies,
    };
    for (size_t i = 0; i < welcome->n_colonies; i++)
        if (!field_read_name(welcome->colonies[i]->name, info->colonies[i].name) ||
            !field_read_chat(welcome->colonies[i]->description, info->colonies[i].description))
            return false;
    if (!field_read_name(welcome->server_name, info->name))
        return false;
    if (session->status == SESSION_RECONNECTING && !welcome->rejoining) {
        miss_result(session);
        session_forget_room(session);
    }
    session->status = SESSION_ONLINE;
    return true;
}

static void receive_refusal(Session *session, const M44__Refusal *refusal,
                            void (*report)(Session *session, const char *reason, const char *detail)) {
    g_autofree char *reason = field_printable(refusal->reason);
    g_autofree char *detail = field_printable(refusal->detail);
    report(session, reason, detail);
}

static bool receive_room_list(Session *session, const M44__RoomList *list) {
    g_array_set_size(session->rooms, 0);
    for (size_t i = 0; i < list->n_rooms; i++) {
        RoomSummary room;
        if (!room_summary_decode(list->rooms[i], &room))
            return false;
        g_array_append_val(session->rooms, room);
    }
    return true;
}

static bool receive_room(Session *session, const M44__RoomState *message) {
    RoomState room;
    if (!room_state_decode(message, &room))
        return false;
    if (room.phase == ROOM_OPEN && session->view && !session->result)
        miss_result(session);
    session->room = room;
    session->in_room = true;
    return true;
}

static bool receive_chat(Session *session, const M44__ChatLine *message) {
    ChatEntry entry = {.received_unix_s = g_get_real_time() / G_USEC_PER_SEC};
    if (!chat_line_decode(message, &entry.line))
        return false;
    if (session->chat->len == CHAT_HISTORY)
        g_array_remove_index(session->chat, 0);
    g_array_append_val(session->chat, entry);
    const ChatLine *line = arena_copy(&session->event_memory, &entry.line, sizeof entry.line);
    session_raise(session, (SessionEvent){.kind = SESSION_EVENT_CHAT, .chat = line});
    return true;
}

static bool receive_beacon(Session *session, const M44__Beacon *message) {
    if (MAX(message->x_m, message->y_m) > MAX_SECTOR_SIDE_M || message->slot_index >= session->room.slot_count)
        return false;
    const Beacon beacon = {message->x_m, message->y_m, message->slot_index};
    session_raise(session, (SessionEvent){.kind = SESSION_EVENT_BEACON, .beacon = beacon});
    return true;
}

static bool receive_news(Session *session, const M44__News *news) {
    if (!news->news->start)
        return session->view && news->epoch == session->epoch && view_apply_news(session->view, news->news, NULL);
    View *view = view_new(news->news, NULL);
    if (!view)
        return false;
    session_forget_match(session);
    session->view = view;
    session->epoch = news->epoch;
    session_raise(session, (SessionEvent){.kind = SESSION_EVENT_MATCH_ENTERED});
    return true;
}

static bool receive_result(Session *session, M44__MatchResult *result) {
    if (!session_in_running_match(session))
        return true; // a delayed spectator who has seen nothing yet
    if (!result_is_sound(result))
        return false;
    // The result stays where it was unpacked.
    const Arena spare = session->result_memory;
    session->result_memory = session->scratch;
    session->scratch = spare;
    session->result = result;
    session_raise(session, (SessionEvent){.kind = SESSION_EVENT_MATCH_ENDED});
    return true;
}

static bool receive_save(Session *session, ProtobufCBinaryData save) {
    g_autofree char *path = g_queue_pop_head(&session->save_paths);
    g_autoptr(GError) error = NULL;
    if (!path)
        return false;
    if (save.len == 0)
        return true; // a refusal says why
    if (file_write(path, save.data, save.len, &error))
        session_raise(session, (SessionEvent){.kind = SESSION_EVENT_SAVED, .text = session_event_text(session, path)});
    else
        session_raise_refusal(session, N_("The match could not be saved."), error->message);
    return true;
}

static void receive_admin_reply(Session *session, const M44__AdminReply *reply) {
    g_autofree char *json = field_printable(reply->json);
    session_raise(session,
                  (SessionEvent){.kind = SESSION_EVENT_ADMIN_REPLY, .text = session_event_text(session, json)});
}

static bool dispatch(Session *session, const M44__ServerMessage *message) {
    switch (message->body_case) {
    case M44__SERVER_MESSAGE__BODY_WELCOME:
        return receive_welcome(session, message->welcome);
    case M44__SERVER_MESSAGE__BODY_REFUSAL:
        receive_refusal(session, message->refusal, session_raise_refusal);
        return true;
    case M44__SERVER_MESSAGE__BODY_GOODBYE:
        receive_refusal(session, message->goodbye, session_fail);
        return true;
    case M44__SERVER_MESSAGE__BODY_ROOM_LIST:
        return receive_room_list(session, message->room_list);
    case M44__SERVER_MESSAGE__BODY_ROOM:
        return receive_room(session, message->room);
    case M44__SERVER_MESSAGE__BODY_LEFT_ROOM:
        session_forget_room(session);
        return true;
    case M44__SERVER_MESSAGE__BODY_CHAT:
        return receive_chat(session, message->chat);
    case M44__SERVER_MESSAGE__BODY_FILLER:
        session_raise(session, (SessionEvent){.kind = SESSION_EVENT_FILLER});
        return filler_table_decode(message->filler, &session->filler);
    case M44__SERVER_MESSAGE__BODY_BEACON:
        return receive_beacon(session, message->beacon);
    case M44__SERVER_MESSAGE__BODY_NEWS:
        return receive_news(session, message->news);
    case M44__SERVER_MESSAGE__BODY_DEBUG_REPORT:
        return session_receive_debug_report(session, message->debug_report);
    case M44__SERVER_MESSAGE__BODY_RESULT:
        return receive_result(session, message->result);
    case M44__SERVER_MESSAGE__BODY_SAVED:
        return receive_save(session, message->saved);
    case M44__SERVER_MESSAGE__BODY_RECORDED:
        session->recorded_match = message->recorded;
        return true;
    case M44__SERVER_MESSAGE__BODY_LADDER:
        return session_receive_ladder(session, message->ladder);
    case M44__SERVER_MESSAGE__BODY_REPLAYS:
        return session_receive_replays(session, message->replays);
    case M44__SERVER_MESSAGE__BODY_REPLAY_PIECES:
        return session_receive_replay_pieces(session, message->replay_pieces);
    case M44__SERVER_MESSAGE__BODY_ADMIN:
        receive_admin_reply(session, message->admin);
        return true;
    default:
        return true; // from a newer server, and safe to pass over, or the protocol's version would differ
    }
}

bool session_receive(Session *session, const uint8_t *data, size_t size) {
    arena_reset(&session->scratch);
    const M44__ServerMessage *message = message_read(&m44__server_message__descriptor, data, size, &session->scratch);
    return message && dispatch(session, message);
}

void session_receive_state(Session *session, const uint8_t *data, size_t size) {
    arena_reset(&session->scratch);
    const M44__State *state = message_read(&m44__state__descriptor, data, size, &session->scratch);
    if (!state || session->epoch == 0 || state->epoch != session->epoch)
        return;
    if (state->has_view)
        view_apply_packet(session->view, state->view.data, state->view.len);
    outbox_acknowledge(&session->outbox, state->commands_done);
}
