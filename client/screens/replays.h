// Keeping and opening replays. Whatever fails here is shown to the player.
#pragma once

#include "client/screens/app.h"
#include "protocol/replay/playback.h"
#include "protocol/session/session.h"

// The shell then shows it in place of any other screen.
void app_play_replay(App *app, const char *path);

// Downloads a match's replay into the home folder, unless it is there. With `plays`, opens it when it has come.
void app_fetch_replay(App *app, const ReplayEntry *entry, bool plays);
void app_fetch_last_match(App *app, bool plays);

// For the shell: a download has ended well, or with a NULL path badly.
void app_replay_fetched(App *app, const char *path);

// Of the replay if one is playing, and otherwise of the session's match. Either may be NULL.
const View *app_view(const App *app);
const M44__MatchResult *app_result(const App *app);
