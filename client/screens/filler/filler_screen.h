// Filler, at the table of the player's room, or from the menu in a room of its own on a private server.
#pragma once

#include "client/screens/app.h"

extern const ScreenType filler_screen;

void app_open_filler(App *app);
// For a room's screen: leads to its table, and tells when somebody waits there.
void filler_room_button(App *app);
