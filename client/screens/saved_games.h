// The saved games and replays in the player's home folder.
#pragma once

#include "client/ui/ui.h"

typedef struct {
    char *name;
    char *path;
    int64_t saved_unix_s;
    int64_t bytes;
} SavedGame;

// Where a game of that name belongs; any name is safe. Makes the folder.
char *saved_game_path(const char *home, const char *name);
char *replay_path(const char *home, const char *name);

// Of SavedGame, newest first.
GPtrArray *saved_games_list(const char *home);
GPtrArray *replays_list(const char *home);

// The name, date and size, for the inside of a row.
void saved_game_describe(Ui *ui, const SavedGame *game);
const char *describe_date(Ui *ui, int64_t unix_s);
