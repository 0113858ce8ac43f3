// Entering machines for a fight or a ladder.
#pragma once

#include "client/screens/app.h"
#include "client/screens/arena/model/hangar.h"
#include "protocol/session/session.h"

// The player's own, in their slot of an arena room; and one that fights for a team with nobody behind it.
void entry_choose(Session *session, const Hangar *hangar, const Machine *machine);
void entry_add(Session *session, const Hangar *hangar, const Machine *machine, uint32_t team);
// entry_choose on the app's session. The app remembers the machine, to show its logic in the fight.
void app_bring_machine(App *app, const Hangar *hangar, const Machine *machine);

void entry_store(Session *session, const Hangar *hangar, const Machine *machine);

// A room with `team_size` machines a side, of which one is the player's: on their server, or with none on this
// computer. Returns whether it has been asked for.
bool app_open_arena_room(App *app, const Hangar *hangar, uint32_t team_size);

// NULL after telling the player why not.
Hangar *app_open_hangar(App *app);

// A drop-down for an ArenaStart.
bool entry_build_start(Ui *ui, uint32_t *start, float width, bool disabled);
