// What the parts of the match screen share. It lasts as long as one view: loading a save makes a new one.
#pragma once

#include "client/render/scene.h"
#include "client/screens/app.h"
#include "client/screens/match/control/alerts.h"
#include "client/screens/match/control/control.h"
#include "client/screens/match/control/picking.h"
#include "client/screens/match/control/viewpoint.h"
#include "client/screens/match/hud/pace.h"
#include "client/screens/missions/epilogue.h"
#include "client/screens/settings_panel.h"

// Points.
enum {
    HUD_MARGIN = 12,
    TOP_BAR_HEIGHT = 44,
    ARMY_PALETTE_WIDTH = 88,
    MINIMAP_PANEL_SIDE = 236,
    PALETTE_WIDTH = 332,
    PALETTE_HEIGHT = 236,
    SELECTION_PANEL_HEIGHT = 160,
    BELOW_TOP_BAR = TOP_BAR_HEIGHT + HUD_MARGIN,
    BESIDE_ARMY_PALETTE = ARMY_PALETTE_WIDTH + 2 * HUD_MARGIN,
};

typedef enum {
    DIALOG_NONE,
    DIALOG_MENU,
    DIALOG_SAVE,
    DIALOG_REPLACE_SAVE,
    DIALOG_LOAD,
    DIALOG_QUICK_LOAD,
    DIALOG_SETTINGS,
    DIALOG_RESIGN,
    DIALOG_LEAVE,
    DIALOG_BRIEFING,
    DIALOG_RESTART,
    DIALOG_SELL,
    DIALOG_DECLARE_WAR,
    DIALOG_DETAIL, // `subject` is its text
    DIALOG_HOTKEY, // `subject` is the algorithm's name
} Dialog;

typedef struct {
    Dialog shown;
    bool is_new;     // its field has yet to be given the keyboard
    bool has_paused; // it paused the match, and will resume it
    GString *subject;
    KeyChord chord;
    GPtrArray *saves;
    SettingsPanel *settings;
} Dialogs;

typedef struct {
    char *speaker; // NULL for a line that nobody said
    char *text;
    int32_t colour; // the speaker's, or -1
    float age_s;
} LogLine;

typedef struct {
    GArray *lines; // of LogLine, oldest first
    GString *draft;
    bool is_open, is_new, is_team_only;
} Chat;

// The drop-down that the player has opened; `button` is NULL if none.
typedef struct {
    char *button;
    bool is_for_army;
} OpenChoices;

// What the player has already been shown of a mission's bulletin.
typedef struct {
    Epilogue place;
    int32_t look;
    size_t done_count;
    char hint[POSTING_TEXT_SIZE];
    double hint_seconds; // when it came
    bool hides_hint, is_folded;
    bool is_briefed;
} MissionHud;

// A resource treaty that the player is putting together.
typedef struct {
    int asks; // 1 to get the resource, 0 to give it
    int resource;
    uint32_t price_t;
} TreatyDraft;

// The player's last offer to a colony, until it is answered or withdrawn.
typedef struct {
    bool is_open, is_peace;
    TreatyDraft terms;
    double known_seconds; // when it was sent, or last seen to stand
} SentOffer;

typedef struct {
    bool shows_network, shows_diplomacy;
    bool has_seen_network, has_aimed_road; // so the hints for them are over
    uint32_t unit_for_sale;                // in DIALOG_SELL; 0 for the selection
    int32_t foe;                           // in DIALOG_DECLARE_WAR
    TreatyDraft drafts[MAX_COLONIES];
    SentOffer offers[MAX_COLONIES];
} SupplyHud;

typedef struct {
    App *app;
    Ui *ui;
    Pace pace; // its session is the one to use, and is NULL in a replay
    View *view;
    Scene *scene;
    Atlas *rings;

    Controls control;
    Viewpoint viewpoint;
    Alerts alerts;
    size_t role_counts[ROLE_COUNT];
    int32_t tick;        // the view's, as of the last update
    bool has_found_home; // the camera has gone to the base, which arrives after the match's start

    // As of the event in hand. SDL's own state may be that of a later one, when a frame was slow.
    struct {
        bool shift, ctrl, alt;
    } held;
    Target pointed;  // under the pointer; nothing while that is over a panel
    Rect drag_box;   // empty unless the player is dragging one
    bool is_marking; // the next click on the map is a beacon
    bool is_steering_by_minimap;
    bool is_debugging;

    OpenChoices choices;
    bool wants_modules; // the key has asked for the list of modules
    GString *argument;  // being typed
    bool is_typing_argument;
    size_t lesson; // how many of the hints are behind the player
    Chat chat;
    MissionHud mission;
    SupplyHud supply;
    Dialogs dialogs;
} Hud;

Hud *hud_new(App *app);
void hud_free(Hud *hud);

// Once a frame: runs the view's clock, and follows what has changed.
void hud_update(Hud *hud, float elapsed_s);

// After anything that may have changed the selection.
void hud_follow_selection(Hud *hud);
void hud_look_at_selection(Hud *hud);

// The player's own; for a spectator, that of whoever owns the selected unit. NULL until it has arrived.
const ColonyRecord *hud_shown_colony(const Hud *hud);

// `button` is NULL to close the drop-down.
void hud_open_choices(Hud *hud, const char *button, bool for_army);

// A left click on the map or the minimap, if a beacon or an order is waiting for one. Returns whether it was.
bool hud_take_aim(Hud *hud, Target target);
// A right click on either: calls off what is waiting for a click, or else orders.
void hud_right_click(Hud *hud, Target target);

// Calls off the innermost thing that is under way. False if there is none.
bool hud_cancel(Hud *hud);

// Debug mode is for single player, and no replay.
bool hud_may_debug(const Hud *hud);

void hud_log(Hud *hud, const char *speaker, int32_t colour, const char *text);
void hud_open_chat(Hud *hud);
