#include "server/host/core/clients.h"

#include "common/base/format.h"
#include "common/base/text.h"
#include "protocol/codec/envelope.h"

#include <stdio.h>

void server_log(const Server *server, const char *format, ...) {
    if (server->quiet)
        return;
    g_autofree char *text = NULL;
    FORMAT_ARGUMENTS(text, format);
    g_autofree char *line = text_printable(text, false);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *stamp = g_date_time_format(now, "%FT%TZ");
    fprintf(stderr, "%s %s\n", stamp, line);
}

Client *client_new(Server *server, Link *link) {
    Client *client = g_new(Client, 1);
    *client = (Client){.serial = ++server->last_serial,
                       .link = link,
                       .connected_us = g_get_monotonic_time(),
                       .key = fingerprint_of(link_peer_key(link))};
    link_address(link, client->address);
    g_ptr_array_add(server->clients, client);
    return client;
}

void client_free(Client *client) {
    g_queue_clear_full(&client->held, (GDestroyNotify)g_bytes_unref);
    g_free(client);
}

Client *client_with_serial(const Server *server, uint64_t serial) {
    for (guint i = 0; serial != 0 && i < server->clients->len; i++) {
        Client *client = server->clients->pdata[i];
        if (client->serial == serial && client->kind != CLIENT_GONE)
            return client;
    }
    return NULL;
}

Client *client_of_player(const Server *server, PlayerId player) {
    for (guint i = 0; i < server->clients->len; i++) {
        Client *client = server->clients->pdata[i];
        if (client->player == player && client->kind == CLIENT_PLAYER)
            return client;
    }
    return NULL;
}

size_t clients_playing(const Server *server) {
    size_t count = 0;
    for (guint i = 0; i < server->clients->len; i++)
        count += ((const Client *)server->clients->pdata[i])->kind == CLIENT_PLAYER;
    return count;
}

void client_send(Client *client, GBytes *message) {
    if (client->link)
        link_send(client->link, message);
    g_bytes_unref(message);
}

void client_refuse(Client *client, const char *reason, const char *detail) {
    client_send(client, refusal_pack(reason, detail));
}

void client_await(Client *client, Crew *crew, Job *job) {
    job->client_serial = client->serial;
    client->awaits_job = true;
    if (crew)
        crew_add(crew, job);
}

bool read_name(const char *what, ProtobufCBinaryData field, char name[NAME_SIZE], GError **error) {
    if (!text_check_line(what, (const char *)field.data, field.len, MAX_NAME_CHARACTERS, error))
        return false;
    return (field_read_name(field, name) && *g_strstrip(name)) || error_set(error, "%s is blank", what);
}
