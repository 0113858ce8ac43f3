// A window that shares a test with a stage's players.
#pragma once

#include "tests/client/support/window.h"
#include "tests/e2e/support/stage.h"

// Keeps the players' links alive whenever the test waits for the window.
TestWindow *window_open_beside(Stage *stage, const WindowOptions *options);

// Waits until the server lists just one room, with so many slots taken, and joins it. Gives its line of the list.
RoomSummary join_listed_room(Stage *stage, Player *guest, uint32_t slot_count);

// Through the match's menu, by mouse.
void resign_in_window(TestWindow *window);
