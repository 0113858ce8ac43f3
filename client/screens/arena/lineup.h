// An arena room's two sides, for the lobby.
#pragma once

#include "client/screens/app.h"
#include "common/room/room_state.h"

typedef struct Lineup Lineup;

// Enters the player's machine, if they have none in the room or have changed it since. NULL after telling them why not.
Lineup *lineup_new(App *app);
void lineup_free(Lineup *lineup);

// A .mech file that is dropped on the window becomes one of the player's, and the one that they bring.
void lineup_take_file(Lineup *lineup, const char *path);

// What the lobby adds to a slot's row: its state, and the host's controls.
typedef void SlotTrimmer(void *context, const Slot *slot);

// A row that takes the room that is left.
void lineup_build(Lineup *lineup, SlotTrimmer *trim, void *context);
