// The client's life: its window, its event loop and its frames.
#pragma once

#include "client/screens/connection.h"
#include "client/screens/missions/launch.h"

typedef struct {
    const char *home;
    const char *name;             // for this run only; or NULL
    int width, height;            // of the window; or 0
    const char *listing_path;     // kept up to date with what is on screen; or NULL
    const char *address;          // to connect to; or NULL
    Playback *playback;           // to watch, which the shell frees; or NULL
    const SkirmishPlan *skirmish; // or NULL
    const MissionPlan *mission;   // or NULL
} Launch;

// Returns when the player quits. Fails where no window can be opened, or a match could not be saved on quitting.
bool shell_run(const Launch *launch, GError **error);
