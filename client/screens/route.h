// Which screen the player is on. Inside a room, that follows from the session's state.
#pragma once

#include "client/screens/app.h"

typedef struct {
    App *app;
    ScreenId id;
    const ScreenType *type; // NULL while none is open
    void *state;
    bool shows_replay;
    bool is_leaving;       // the server has not yet confirmed it
    double result_seconds; // when the match on screen was decided; 0 before
    double ping_seconds;   // when the ping was last renewed
    uint64_t digest;       // of what the screens show of the session
} Route;

// Polls the session, tells the player what went wrong with it, and asks for a frame if anything has changed.
void route_poll(Route *route);

// Serves the screen's requests, and opens the screen that is due. Returns whether that is a new one.
bool route_follow(Route *route);

void route_close(Route *route);
