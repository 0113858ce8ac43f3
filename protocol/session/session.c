#include "protocol/codec/envelope.h"
#include "protocol/session/known_servers.h"
#include "protocol/session/session_private.h"
#include "protocol/view/view.h"

#include <glib/gi18n.h>
#include <poll.h>
#include <sodium.h>

enum {
    INPUT_INTERVAL_US = G_USEC_PER_SEC / 20,
    RECONNECT_US = 600 * G_USEC_PER_SEC,
    RETRY_INTERVAL_US = G_USEC_PER_SEC,
    FIRST_PATIENCE_US = 8 * G_USEC_PER_SEC,
    RETRY_PATIENCE_US = 2 * G_USEC_PER_SEC, // ENet's own tries grow further and further apart
};

static bool on_trust(void *context, const PublicKey *server_key) {
    Session *session = context;
    const Fingerprint shown = fingerprint_of(server_key);
    Fingerprint *expected = &session->server.fingerprint;
    if (*expected->text && !g_str_equal(expected->text, shown.text)) {
        g_autofree char *detail = g_strdup_printf("expected %s\nreceived %s\n%s", expected->text, shown.text,
                                                  session->known_servers_path ? session->known_servers_path : "");
        session_fail(session,
                     N_("This server's key is not the one expected, so it may be an impostor. If its operator has "
                        "changed the key, connect with a new invite."),
                     g_strchomp(detail));
        return false;
    }
    *expected = shown;
    g_autoptr(GError) error = NULL;
    if (session->known_servers_path && !known_servers_pin(session->known_servers_path, &session->server, &error))
        session_raise_refusal(session, N_("This server's key could not be remembered."), error->message);
    return true;
}

static void on_opened(void *context, Link *link) {
    Session *session = context;
    session->link = link;
    M44__Login login = {MESSAGE_OF(login), .name = field_of_text(session->name), .has_administer = true,
                        .administer = session->administer};
    g_queue_push_head(&session->waiting, CLIENT_MESSAGE(LOGIN, .login = &login));
    for (GBytes *message; (message = g_queue_pop_head(&session->waiting)); g_bytes_unref(message))
        link_send(link, message);
    session_restart_download(session);
}

static void on_message(void *context, Link *link G_GNUC_UNUSED, const uint8_t *data, size_t size) {
    if (!session_receive(context, data, size))
        session_fail(context, N_("The server sent something that this game cannot understand."), "");
}

static void on_datagram(void *context, Link *link G_GNUC_UNUSED, const uint8_t *data, size_t size) {
    session_receive_state(context, data, size);
}

static const char *describe_end(const Session *session, LinkEnd end) {
    if (end == LINK_END_OTHER_VERSION)
        return N_("This server runs another version of Mirror-44. Whichever of you has the older one must update.");
    if (end == LINK_END_VIOLATION)
        return N_("What came from the server was damaged or forged, so the connection was closed.");
    if (end == LINK_END_FORGOTTEN)
        return N_("The server no longer knows this connection. It may have restarted.");
    if (session->status == SESSION_CONNECTING)
        return N_("The server does not answer. Check the address, and that the server is running.");
    return N_("The connection to the server was lost.");
}

static void on_ended(void *context, Link *link G_GNUC_UNUSED, LinkEnd end) {
    Session *session = context;
    const int64_t now_us = g_get_monotonic_time();
    if (session->status == SESSION_ONLINE && session_own_slot(session) && session->room.phase != ROOM_OPEN) {
        session->status = SESSION_RECONNECTING;
        // A private server is either there, as after the machine has slept, or is not coming back.
        session->give_up_us = now_us + (session->info.is_private ? RETRY_INTERVAL_US : RECONNECT_US);
        g_queue_clear_full(&session->save_paths, g_free);
    }
    session->link = NULL;
    session->epoch = 0;
    if (session->status == SESSION_RECONNECTING && now_us < session->give_up_us && end != LINK_END_OTHER_VERSION) {
        session->link_ended = true;
        return;
    }
    g_autofree char *address = g_strdup_printf("%s:%u", session->server.host, session->server.port);
    session_fail(session, describe_end(session, end), address);
}

Session *session_open(const SessionConfig *config, GError **error) {
    g_autoptr(Session) session = g_new(Session, 1);
    *session = (Session){
        .identity = *config->identity,
        .server = config->server,
        .name = g_strdup(config->name),
        .known_servers_path = g_strdup(config->known_servers_path),
        .administer = config->administer,
        .events = g_array_sized_new(FALSE, FALSE, sizeof(SessionEvent), 1),
        .rooms = g_array_sized_new(FALSE, FALSE, sizeof(RoomSummary), 1),
        .chat = g_array_sized_new(FALSE, FALSE, sizeof(ChatEntry), 1),
        .uploaded_colonies = g_ptr_array_new_null_terminated(1, g_free, TRUE),
        .replays = g_array_sized_new(FALSE, FALSE, sizeof(ReplayEntry), 1),
    };
    for (LadderKind kind = 0; kind < LADDER_COUNT; kind++)
        session->ladders[kind] = g_array_sized_new(FALSE, FALSE, sizeof(Standing), 1);
    if (config->known_servers_path && !*config->server.fingerprint.text &&
        !known_servers_look_up(config->known_servers_path, &session->server, error))
        return NULL;
    const EndpointConfig endpoint = {
        .identity = &session->identity,
        .handlers =
            {.trust = on_trust, .opened = on_opened, .message = on_message, .datagram = on_datagram, .ended = on_ended},
        .context = session,
        .message_bytes = MAX_TRANSFER_BYTES + ENVELOPE_BYTES,
        .backlog_bytes = 2 * (size_t)MAX_TRANSFER_BYTES,
    };
    session->endpoint = endpoint_for_client(&session->server, &endpoint, error);
    if (!session->endpoint)
        return NULL;
    endpoint_connect(session->endpoint, FIRST_PATIENCE_US);
    return g_steal_pointer(&session);
}

void session_close(Session *session) {
    if (!session)
        return;
    endpoint_free(session->endpoint);
    session_forget_match(session);
    g_queue_clear_full(&session->waiting, (GDestroyNotify)g_bytes_unref);
    g_queue_clear_full(&session->save_paths, g_free);
    g_array_unref(session->events);
    g_array_unref(session->rooms);
    g_array_unref(session->chat);
    for (LadderKind kind = 0; kind < LADDER_COUNT; kind++)
        g_array_unref(session->ladders[kind]);
    g_array_unref(session->replays);
    g_ptr_array_unref(session->uploaded_colonies);
    g_queue_clear_full(&session->downloads, (GDestroyNotify)download_free);
    arena_free(&session->scratch);
    arena_free(&session->event_memory);
    arena_free(&session->result_memory);
    g_free(session->info.colonies);
    g_free(session->failure_reason);
    g_free(session->failure_detail);
    g_free(session->known_servers_path);
    g_free(session->name);
    sodium_memzero(&session->identity, sizeof session->identity);
    g_free(session);
}

void session_abandon(Session *session) {
    endpoint_cut(session->endpoint);
    session_close(session);
}

static void send_input(Session *session) {
    uint8_t acknowledgement[MAX_ACKNOWLEDGEMENT_BYTES];
    const size_t size = view_write_acknowledgement(session->view, acknowledgement);
    M44__Input input = {MESSAGE_OF(input), .epoch = session->epoch, .view_acknowledgement = {size, acknowledgement}};
    ProtobufCBinaryData commands[MAX_REPEATED_COMMANDS];
    outbox_fill(&session->outbox, &input, commands);
    uint8_t datagram[MAX_DATAGRAM_BYTES];
    link_send_datagram(session->link, datagram, m44__input__pack(&input, datagram));
    endpoint_flush(session->endpoint);
}

void session_poll(Session *session) {
    g_array_remove_range(session->events, 0, session->reported);
    if (session->events->len == 0)
        arena_reset(&session->event_memory);

    endpoint_service(session->endpoint);
    const int64_t now_us = g_get_monotonic_time();
    if (session->link_ended && now_us >= session->retry_us) {
        session->link_ended = false;
        session->retry_us = now_us + RETRY_INTERVAL_US;
        endpoint_connect(session->endpoint, RETRY_PATIENCE_US);
    }
    if (session_in_running_match(session) && now_us >= session->input_due_us) {
        session->input_due_us = now_us + INPUT_INTERVAL_US;
        send_input(session);
    }
    session->reported = session->events->len;
}

void session_wait(Session *const *sessions, size_t count) {
    g_autofree struct pollfd *sockets = g_new(struct pollfd, count);
    for (size_t i = 0; i < count; i++)
        sockets[i] = (struct pollfd){.fd = endpoint_socket(sessions[i]->endpoint), .events = POLLIN};
    poll(sockets, count, ENDPOINT_SERVICE_INTERVAL_MS);
}
