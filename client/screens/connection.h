// The making and ending of the app's session. Whatever fails here is shown to the player.
#pragma once

#include "client/screens/app.h"
#include "protocol/session/session.h"

#define EVERY_ADDRESS "0.0.0.0"

// Each of these ends any earlier session, so no screen that holds one may be open. They return whether there is a new
// one. Hosting starts a server for others to join, at the settings' address, which lasts until the session ends.
bool app_connect(App *app, const char *address);
bool app_host(App *app);
bool app_play_alone(App *app);

void app_disconnect(App *app);

// A session on a private server, beside the app's own. The caller polls it, and ends both. NULL on failure.
Session *app_open_private_session(App *app, LocalServer **server);

// Online, and with a server that others can join.
bool app_is_on_public_server(const App *app);
bool app_is_hosting(const App *app);

// The link by which others reach the same server, with its key. It lasts for the pass.
const char *app_invite(const App *app);

// Whether the last poll brought such an event.
bool app_has_event(const App *app, SessionEventKind kind);

const char *app_player_name(const App *app);
void app_show_problem(App *app, const char *title, SessionProblem problem);

typedef struct {
    uint64_t sector;
    const char *const *colonies; // ends with NULL
    const char *own_colony;      // that the player brings; or NULL
    RoomDifficulty difficulty;
    bool is_watched; // the player has no colony
    bool starts_at_once;
} SkirmishPlan;

// A room on a private server, with these colonies in it.
void app_open_skirmish(App *app, const SkirmishPlan *plan);

// A single-player match that the player is still playing is saved here, every two of its minutes and on quitting.
char *app_autosave_path(const App *app);
void app_autosave_when_due(App *app);
// Saves now, and waits for that. It polls the session, so no screen may be open.
bool app_autosave(App *app, GError **error);

// A number short enough to tell a friend.
uint64_t random_sector_number(void);
