// The way into a mission, from any screen.
#pragma once

#include "client/screens/app.h"
#include "common/colony/bundle.h"

typedef struct {
    const char *mission;           // a stock name or a folder, as for mission_read
    Bundle *files;                 // in place of `mission`: what mission_read gave, with whatever the caller has added
    const char *const *parameters; // a name and a value in turn, ending with NULL; or NULL
    const char *colony;            // the player's, as for session_choose_colony; or NULL
    const char *const *computers;  // further entrants, each a team of its own, ending with NULL; or NULL
    bool is_watched;               // the player has no slot
    uint64_t sector;               // where the mission names none
    ScreenId return_screen;        // where leaving it leads
    Tab return_tab;
} MissionPlan;

// Starts it at once on a private server, ending any earlier session. The present screen stays until the match is there.
// Whatever fails is shown to the player.
bool app_open_mission(App *app, const MissionPlan *plan);
