// The rooms of the server that the player is on.
#pragma once

#include "client/screens/app.h"

typedef struct {
    uint32_t locked_room; // whose password is being asked for
    bool asks_password, spectates;
    GString *password;
} RoomList;

// Fills a panel.
void room_list_build(RoomList *list, App *app);
