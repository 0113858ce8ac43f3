// How other screens open the Workshop. It is a tab: its Back button shows the screen that the player was on, which is
// opened anew.
#pragma once

#include "client/screens/app.h"

// Opens it on a colony's folder, anywhere on disk, or with NULL on the colony that it showed last. `file` is a path in
// that folder of a design or source to show first, or NULL.
void app_open_workshop(App *app, const char *folder, const char *file);

// Where the player's own colonies are kept, a folder for each.
char *app_colonies_folder(const App *app);
// Where unsaved text is kept.
char *app_drafts_folder(const App *app);
// Where the Workshop puts what is deleted or replaced.
char *app_trash_folder(const App *app);
