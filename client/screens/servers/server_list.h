// The player's favourite servers, and those found on the local network, with how each is answering.
#pragma once

#include "client/screens/app.h"

typedef struct ServerList ServerList;

ServerList *server_list_new(App *app);
void server_list_free(ServerList *list);

// Asks the servers again when it is time, and reads their answers.
void server_list_update(ServerList *list);

// Fills a panel. Returns the address of the server that the player has chosen, which lasts for the pass; or NULL.
const char *server_list_build(ServerList *list);
