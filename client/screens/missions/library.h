// The player's missions: the packs, their progress, and the colonies that they work on for them.
#pragma once

#include "client/screens/app.h"
#include "missions/pack.h"
#include "missions/progress.h"

typedef struct {
    const Pack *pack; // NULL for none
    size_t index;
} PackPlace;

char *app_packs_folder(const App *app);
// As packs_list, with the campaign first. Checking the installed ones takes a while.
GPtrArray *app_list_packs(const App *app, bool checks);
PackPlace packs_find(const GPtrArray *packs, const char *id);
// Of the mission after it in its pack; or NULL.
char *pack_place_next_id(PackPlace place);

// The mission's phrase in the player's language, or `fallback`.
const char *pack_place_phrase(PackPlace place, const char *key, const char *fallback);
const char *pack_place_title(PackPlace place);

// NULL, after telling the player, if it cannot be read.
Progress *app_read_progress(App *app);
// When a match has ended: keeps a win, if it was a mission's.
void app_note_mission_result(App *app);

// Whether the mission gives the player files to work on.
bool pack_place_has_starter(PackPlace place);
// Where those are, once they have been copied there.
char *app_mission_colony_folder(const App *app, PackPlace place);
// Makes that copy, unless it is there. With `afresh`, the present one is renamed first, and so kept.
bool app_prepare_mission_colony(App *app, PackPlace place, bool afresh);

// A copy of its files, with its id, ready to send.
Bundle *pack_place_files(PackPlace place);

// Goes to that mission on the missions screen, leaving any single-player match, and does as wished there.
void app_go_to_mission(App *app, const char *id, MissionWish wish);
