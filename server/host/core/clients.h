// Speaking to one client, and to the log.
#pragma once

#include "server/host/core/state.h"

// One line on standard error, which users' text cannot break or steer.
void server_log(const Server *server, const char *format, ...) G_GNUC_PRINTF(2, 3);

Client *client_new(Server *server, Link *link);
void client_free(Client *client);
// NULL if it has gone.
Client *client_with_serial(const Server *server, uint64_t serial);
Client *client_of_player(const Server *server, PlayerId player);
size_t clients_playing(const Server *server);

// Takes the message.
void client_send(Client *client, GBytes *message);
void client_refuse(Client *client, const char *reason, const char *detail);

// Gives the job to the crew, if there is one. The client's later requests wait until it has finished.
void client_await(Client *client, Crew *crew, Job *job);

// Reads a name, which may not be blank, and drops the spaces around it.
bool read_name(const char *what, ProtobufCBinaryData field, char name[NAME_SIZE], GError **error);
