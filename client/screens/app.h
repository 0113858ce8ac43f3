// What every screen is given, and what it provides. Screens never call one another: they name where to go, and the
// shell follows the session from room to match to result by itself.
#pragma once

#include "client/settings/settings.h"
#include "client/ui/ui.h"
#include "common/colony/machines/machine.h"
#include "protocol/channel/invite.h"

typedef struct Audio Audio;
typedef struct LocalServer LocalServer;
typedef struct Playback Playback;
typedef struct Session Session;

typedef enum {
    SCREEN_MENU,
    SCREEN_SERVERS,
    SCREEN_SAVES,
    SCREEN_REPLAYS,
    SCREEN_LADDER,
    SCREEN_SETTINGS,
    SCREEN_MISSIONS,
    SCREEN_WORKSHOP,
    SCREEN_ARENA,
    SCREEN_FIGHT,
    SCREEN_LOBBY,
    SCREEN_FILLER,
    SCREEN_MATCH,
    SCREEN_RESULT,
    SCREEN_COUNT
} ScreenId;

// Any but the first is shown in place of the player's screen, unless that is the match.
typedef enum { TAB_PLAY, TAB_WORKSHOP, TAB_ARENA, TAB_REPLAYS, TAB_LADDER, TAB_SETTINGS } Tab;

// Where the player is in the Workshop, or last was.
typedef struct {
    char *folder; // of the colony; or NULL
    char *file;   // in that folder; or NULL
    char *design; // the path there of the one in the designer; or NULL
} WorkshopPlace;

#define CAMPAIGN_PACK "campaign"

typedef enum { WISH_NOTHING, WISH_TO_READ, WISH_TO_PLAY, WISH_TO_EDIT } MissionWish;

// Where the player is among the missions, or last was.
typedef struct {
    char *id;         // of a mission; or a stock pack's name, for the first there that is not won; or NULL
    MissionWish wish; // what the missions screen is to do once it is open
} MissionsPlace;

// The levels of an arcade that have been won in a row.
typedef struct {
    char *next_id; // of the level that carries the run on; or NULL
    int64_t score;
} ArcadeRun;

// Whether the room's Filler table is shown in place of the room, and where its back button leads.
typedef enum { FILLER_VISIT_NONE, FILLER_VISIT_FROM_ROOM, FILLER_VISIT_FROM_MENU } FillerVisit;

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    Batch *batch;
    Ui *ui;
    Audio *audio;
    Settings *settings;
    const char *home; // the player's own folder

    Session *session;      // NULL while there is no server; the lobby always has one
    bool is_single_player; // the server is this client's private one
    bool skips_lobby;      // its match starts by itself, and leaving it leads to next_screen and return_tab
    Tab return_tab;
    LocalServer *own_server; // the private one, or the one that the player hosts
    int32_t autosaved_tick;  // or the first that was seen of this match
    bool has_autosaved;      // in this session
    Invite server;
    Playback *playback;   // while a replay plays, the match and the result are its own, and not the session's
    char *fetched_replay; // the path of one that is being downloaded; or NULL
    bool plays_fetched_replay;
    double copied_seconds;    // when the invite was last copied
    uint32_t round_trip_ms;   // to the server, renewed seldom enough to be read
    const char *name_for_now; // from the command line, in place of the setting; or NULL
    char *dropped_path;       // of a file dropped on the window, until the next frame; or NULL
    WorkshopPlace workshop;
    MissionsPlace missions;
    ArcadeRun arcade_run;
    bool has_second_driver;    // two share this keyboard, from one level of an arcade to the next
    Machine *brought_machine;  // the last that the player entered in an arena room; or NULL
    bool shows_machine_ladder; // in place of the colonies'

    Vec2 size;      // of the window, in pixels; the places in mouse events are pixels too
    double seconds; // on a steady clock, as of this frame

    // Requests to the shell, which serves them between passes.
    ScreenId next_screen; // where the player is while in no room
    Tab tab;
    FillerVisit filler_visit;
    bool wants_result;   // of the replay that is playing
    double wake_seconds; // when `update` is to run although nothing has happened; 0 for never. Ask anew each time
    bool needs_frame;    // something has changed on a screen that does not animate
    bool wants_to_leave; // the room, the match or the replay
    bool wants_to_quit;
    bool settings_changed; // apply them, and store them
    char *message_title, *message;
} App;

// Only `open`, `close` and `build` are required. `state` is what `open` returned.
typedef struct {
    const char *name; // the first part of its widgets' paths
    void *(*open)(App *app);
    void (*close)(void *state);

    // Once a frame, after the session has been polled and before `build`.
    void (*update)(void *state, float elapsed_seconds);

    // Input that the toolkit did not take. Motion, and the release of a key or button, always come here too.
    void (*handle_event)(void *state, const SDL_Event *event);

    // Describes the interface, inside a column that fills the window. May run several times in a frame.
    void (*build)(void *state);

    // Draws what lies under the interface.
    void (*draw)(void *state);

    // Returns false, having told the player why, if quitting now would lose their work.
    bool (*may_quit)(void *state);

    // Frames come at the display's rate. Otherwise they come only when something has happened.
    bool animates;
} ScreenType;

// A dialog that the player dismisses, over whatever screen is showing.
void app_show_message(App *app, const char *title, const char *text);
// Shows the error, if there is one. Returns whether there was none.
bool app_check(App *app, const GError *error);
