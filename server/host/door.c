#include "server/host/door.h"

#include "protocol/codec/envelope.h"
#include "server/host/core/clients.h"
#include "server/host/core/login.h"
#include "server/host/core/play.h"
#include "server/host/operator/operator.h"
#include "server/host/players/requests.h"

#include <glib/gi18n.h>

enum {
    MAX_HELD_REQUESTS = 400,    // of one client
    MAX_HELD_BYTES = 256 << 20, // of all together
};

static const Rate REQUEST_RATE = {100, 400}; // a slider that is dragged stays under it
static const Rate INPUT_RATE = {100, 200};
static const Rate SEARCH_RATE = {200, 200}; // from everybody together

static const M44__ClientMessage *read_request(Server *server, const uint8_t *data, size_t size) {
    arena_reset(&server->scratch);
    return message_read(&m44__client_message__descriptor, data, size, &server->scratch);
}

static void dismiss_for_nonsense(Server *server, Client *client) {
    login_dismiss(server, client, N_("The server could not understand what this game sent."), "");
}

static void dismiss_for_excess(Server *server, Client *client, const char *detail) {
    login_dismiss(server, client, N_("This game sent more than the server allows."), detail);
}

static void handle(Server *server, Client *client, const M44__ClientMessage *message) {
    g_autoptr(GError) error = NULL;
    if (client->kind == CLIENT_PLAYER)
        requests_handle(server, client, message, &error);
    else if (client->kind == CLIENT_ADMINISTRATOR && message->body_case == M44__CLIENT_MESSAGE__BODY_ADMIN)
        operator_request(server, client, message->admin, &error);
    else if (client->kind == CLIENT_STRANGER && message->body_case == M44__CLIENT_MESSAGE__BODY_LOGIN)
        login_begin(server, client, message->login);
    else
        dismiss_for_nonsense(server, client);
    if (error)
        client_refuse(client, error->message, "");
}

static size_t held_bytes(const Server *server) {
    size_t total = 0;
    for (guint i = 0; i < server->clients->len; i++)
        total += ((const Client *)server->clients->pdata[i])->held_bytes;
    return total;
}

static bool hold(const Server *server, Client *client, const uint8_t *data, size_t size) {
    if (client->held.length >= MAX_HELD_REQUESTS || held_bytes(server) + size > MAX_HELD_BYTES)
        return false;
    g_queue_push_tail(&client->held, g_bytes_new(data, size));
    client->held_bytes += size;
    return true;
}

static void on_message(void *context, Link *link, const uint8_t *data, size_t size) {
    Server *server = context;
    Client *client = link_owner(link);
    const M44__ClientMessage *message = read_request(server, data, size);
    if (!message)
        dismiss_for_nonsense(server, client);
    else if (message->body_case == M44__CLIENT_MESSAGE__BODY_COMMAND)
        play_command(client, message->command);
    else if (!rate_limit_take(&client->requests, REQUEST_RATE, g_get_monotonic_time()) ||
             (client->awaits_job && !hold(server, client, data, size)))
        dismiss_for_excess(server, client, "requests came too fast");
    else if (!client->awaits_job)
        handle(server, client, message);
}

void door_finish_job(Server *server, Job *job) {
    Client *client = client_with_serial(server, job->client_serial);
    if (client)
        client->awaits_job = false;
    job->finish(job, server, client);
    while (client && client->kind != CLIENT_GONE && !client->awaits_job && client->held.length > 0) {
        g_autoptr(GBytes) request = g_queue_pop_head(&client->held);
        client->held_bytes -= g_bytes_get_size(request);
        handle(server, client, read_request(server, g_bytes_get_data(request, NULL), g_bytes_get_size(request)));
    }
}

static void on_datagram(void *context, Link *link, const uint8_t *data, size_t size) {
    Server *server = context;
    Client *client = link_owner(link);
    if (!rate_limit_take(&client->inputs, INPUT_RATE, g_get_monotonic_time()))
        return;
    arena_reset(&server->scratch);
    const M44__Input *input = message_read(&m44__input__descriptor, data, size, &server->scratch);
    if (input)
        play_input(client, input);
    else
        dismiss_for_nonsense(server, client);
}

static void on_oversized(void *context, Link *link, size_t limit_bytes) {
    g_autofree char *detail = g_strdup_printf("a message is longer than the limit of %zu bytes", limit_bytes);
    dismiss_for_excess(context, link_owner(link), detail);
}

static void on_opened(void *context, Link *link) {
    link_set_owner(link, client_new(context, link));
}

static void on_ended(void *context, Link *link, LinkEnd end) {
    login_lose(context, link_owner(link),
               end == LINK_END_VIOLATION    ? "a packet was forged or damaged"
               : end == LINK_END_OVERLOADED ? "it sent too much, or read too little"
                                            : "the link closed");
}

static bool on_search(void *context, ServerCard *card) {
    Server *server = context;
    if (server->is_private || !server->config.discoverable ||
        !rate_limit_take(&server->searches, SEARCH_RATE, g_get_monotonic_time()))
        return false;
    *card = (ServerCard){.players = (uint32_t)clients_playing(server),
                         .player_limit = (uint32_t)server->config.players,
                         .rooms = server->rooms->len};
    g_strlcpy(card->name, server->config.name, sizeof card->name);
    return true;
}

LinkHandlers door_handlers(void) {
    return (LinkHandlers){.opened = on_opened,
                          .message = on_message,
                          .datagram = on_datagram,
                          .ended = on_ended,
                          .describe = on_search,
                          .oversized = on_oversized};
}
