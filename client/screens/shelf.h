// A panel that lists saved games or replays, and lets the player open or delete one.
#pragma once

#include "client/screens/app.h"
#include "client/screens/saved_games.h"

typedef struct {
    GPtrArray *games;  // of SavedGame
    unsigned shown;    // how many of them, at most
    SavedGame *doomed; // the one that the player is being asked about
} Shelf;

typedef struct {
    const char *heading, *note;
    const char *action; // on the button that opens one
    Icon icon;
    const char *empty_text, *empty_advice;
    bool is_busy;
} ShelfWording;

// Takes the list.
void shelf_fill(Shelf *shelf, GPtrArray *games);
void shelf_clear(Shelf *shelf);

// Returns the path of the one that the player has opened, which lasts for the pass; or NULL.
const char *shelf_build(Shelf *shelf, App *app, const ShelfWording *wording);
