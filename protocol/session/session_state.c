#include "protocol/session/session_private.h"
#include "protocol/view/view.h"

#include <string.h>

void session_raise(Session *session, SessionEvent event) {
    g_array_append_val(session->events, event);
}

const char *session_event_text(Session *session, const char *text) {
    return arena_text(&session->event_memory, text, strlen(text));
}

void session_raise_refusal(Session *session, const char *reason, const char *detail) {
    const SessionProblem problem = {session_event_text(session, reason), session_event_text(session, detail)};
    session_raise(session, (SessionEvent){.kind = SESSION_EVENT_REFUSED, .problem = problem});
}

const SessionEvent *session_events(const Session *session, size_t *count) {
    *count = session->reported;
    return &g_array_index(session->events, SessionEvent, 0);
}

void session_fail(Session *session, const char *reason, const char *detail) {
    if (session->status == SESSION_CLOSED)
        return;
    session->status = SESSION_CLOSED;
    session->failure_reason = g_strdup(reason);
    session->failure_detail = g_strdup(detail);
    session->epoch = 0;
    if (session->link)
        link_close(g_steal_pointer(&session->link));
}

SessionStatus session_status(const Session *session) {
    return session->status;
}

SessionProblem session_failure(const Session *session) {
    return session->status == SESSION_CLOSED ? (SessionProblem){session->failure_reason, session->failure_detail}
                                             : (SessionProblem){"", ""};
}

const ServerInfo *session_server(const Session *session) {
    return *session->info.fingerprint.text ? &session->info : NULL;
}

uint32_t session_round_trip_ms(const Session *session) {
    return session->link ? link_round_trip_ms(session->link) : 0;
}

const RoomSummary *session_rooms(const Session *session, size_t *count) {
    *count = session->rooms->len;
    return &g_array_index(session->rooms, RoomSummary, 0);
}

const RoomState *session_room(const Session *session) {
    return session->in_room ? &session->room : NULL;
}

const FillerTable *session_filler(const Session *session) {
    return &session->filler;
}

const Slot *session_own_slot(const Session *session) {
    return session->in_room ? room_slot_of(&session->room, session->info.player) : NULL;
}

const ChatEntry *session_chat(const Session *session, size_t *count) {
    *count = session->chat->len;
    return &g_array_index(session->chat, ChatEntry, 0);
}

View *session_view(const Session *session) {
    return session->view;
}

const M44__MatchResult *session_result(const Session *session) {
    return session->result;
}

uint32_t session_commands_done(const Session *session) {
    return session->outbox.done;
}

bool session_in_running_match(const Session *session) {
    return session->epoch != 0 && !session->result;
}

void session_forget_match(Session *session) {
    g_clear_pointer(&session->view, view_free);
    session->epoch = 0;
    session->result = NULL;
    session->recorded_match = 0;
    arena_reset(&session->result_memory);
    outbox_reset(&session->outbox);
    session->debug_report = NULL;
    arena_free(&session->debug_memory);
    g_clear_pointer(&session->debug_sources.own, bundle_unref);
    g_clear_pointer(&session->debug_sources.stock, bundle_unref);
}

void session_dismiss_match(Session *session) {
    if (session->result)
        session_forget_match(session);
}

void session_forget_room(Session *session) {
    session->filler = (FillerTable){0};
    session_forget_match(session);
    session->in_room = false;
    g_array_set_size(session->chat, 0);
}

void session_request(Session *session, GBytes *message) {
    if (!session->link) {
        g_queue_push_tail(&session->waiting, message);
        return;
    }
    link_send(session->link, message);
    g_bytes_unref(message);
    endpoint_flush(session->endpoint);
}
