#include "client/screens/arcade/arcade_screen.h"

#include "client/screens/arcade/scoreboard.h"
#include "client/screens/arcade/sticks.h"
#include "client/screens/match/control/objects.h"
#include "client/screens/match/hud/dialogs.h"
#include "client/screens/match/hud/overlay.h"
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/screens/match/match_screen.h"
#include "client/screens/missions/library.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { BANNER_WIDTH = 620, BUTTON_HEIGHT = 44, NOT_SENT = -1 };
static const double DEAF_SECONDS = 0.8; // after the end, lest a last shot dismisses the verdict

typedef struct {
    Hud *hud;
    Sticks sticks;
    int sent[SEAT_COUNT];
    double ended_seconds; // 0 while the level goes on
    bool wants_to_go_on;
    char *next_id;         // of the level after this; or NULL
    int64_t earlier_score; // of the levels that were won in a row before this
} Arcade;

void app_open_bastion(App *app) {
    app->has_second_driver = false;
    g_clear_pointer(&app->arcade_run.next_id, g_free);
    app_go_to_mission(app, "bastion", WISH_TO_READ);
}

static SecondSeat second_seat(const Arcade *arcade) {
    const RoomState *room = session_room(arcade->hud->pace.session);
    if (!room || room->slot_count != 1 || is_spectating(arcade->hud->view))
        return SECOND_SEAT_NONE;
    return arcade->hud->app->has_second_driver ? SECOND_SEAT_TAKEN : SECOND_SEAT_FREE;
}

static void *open_arcade(App *app) {
    Arcade *arcade = g_new(Arcade, 1);
    *arcade = (Arcade){.hud = hud_new(app), .sent = {NOT_SENT, NOT_SENT}};
    arcade->hud->has_found_home = true;
    const char *id = view_match(arcade->hud->view)->mission;
    g_autoptr(GPtrArray) packs = app_list_packs(app, false);
    arcade->next_id = pack_place_next_id(packs_find(packs, id));
    arcade->earlier_score = id && g_strcmp0(id, app->arcade_run.next_id) == 0 ? app->arcade_run.score : 0;
    sticks_open(&arcade->sticks, &app->settings->keys);
    audio_play(app->audio, SOUND_MATCH_START);
    return arcade;
}

static void close_arcade(void *state) {
    Arcade *arcade = state;
    sticks_close(&arcade->sticks);
    hud_free(arcade->hud);
    g_free(arcade->next_id);
    g_free(arcade);
}

// Nothing is heard before the referee has begun, which its first posting shows.
static void send_sticks(Arcade *arcade) {
    static const char *const SIGNALS[SEAT_COUNT] = {"stick", "stick2"};
    Hud *hud = arcade->hud;
    hud->app->has_second_driver |= sticks_show_second_player(&arcade->sticks);
    arcade->sticks.has_second = second_seat(arcade) == SECOND_SEAT_TAKEN;
    if (is_spectating(hud->view) || view_bulletin(hud->view)->count == 0)
        return;
    for (size_t seat = 0; seat <= arcade->sticks.has_second; seat++) {
        const int value = sticks_value(&arcade->sticks, seat);
        if (value != arcade->sent[seat])
            COMMAND_SEND(&hud->control.sink, SIGNAL, .name = SIGNALS[seat], .argument_count = 1,
                         .arguments = &(Argument){.type = ASK_NUMBER, .number = value});
        arcade->sent[seat] = value;
    }
}

// In whole pixels to a metre, so that walls stay crisp.
static void frame_field(Hud *hud) {
    const ViewMatch *match = view_match(hud->view);
    const Vec2 window = hud->app->size;
    const double scale = ui_scale(hud->ui);
    const double taken = (SCOREBOARD_WIDTH + HUD_MARGIN) * scale;
    const double fitting = MIN((window.x - taken - 2 * HUD_MARGIN * scale) / match->width_m,
                               (window.y - HUD_MARGIN * scale) / match->height_m);
    const double zoom = fitting >= 1 ? floor(fitting) : MAX(fitting, 0.001);
    hud->viewpoint.wanted_pixels_per_metre = hud->viewpoint.camera.pixels_per_metre = zoom;
    hud->viewpoint.camera.centre = (WorldPoint){(match->width_m + taken / zoom) / 2, match->height_m / 2.0};
}

static bool has_won(const Hud *hud) {
    const M44__MatchResult *result = session_result(hud->pace.session);
    return result->has_winning_team && result->winning_team == view_match(hud->view)->participants[0].team;
}

// A server may post any score.
static int64_t total_score(const Arcade *arcade) {
    return arcade->earlier_score + CLAMP(view_bulletin(arcade->hud->view)->score, INT32_MIN, INT32_MAX);
}

static void note_end(Arcade *arcade) {
    App *app = arcade->hud->app;
    arcade->ended_seconds = app->seconds;
    audio_play(app->audio, has_won(arcade->hud) ? SOUND_VICTORY : SOUND_DEFEAT);
    settings_set_text(&app->arcade_run.next_id, has_won(arcade->hud) ? arcade->next_id : NULL);
}

static void update(void *state, float elapsed_seconds) {
    Arcade *arcade = state;
    Hud *hud = arcade->hud;
    match_screen_take_events(hud);
    frame_field(hud);
    hud_update(hud, elapsed_seconds);
    hud->pointed = (Target){{-1, -1}, 0};
    send_sticks(arcade);
    if (session_result(hud->pace.session) && arcade->ended_seconds == 0)
        note_end(arcade);
    if (arcade->ended_seconds > 0)
        hud->app->arcade_run.score = total_score(arcade); // the last points may come after the result
}

static bool leads_on(const Arcade *arcade) {
    const Session *session = arcade->hud->pace.session;
    return has_won(arcade->hud) && arcade->next_id && session_room(session)->host == session_server(session)->player;
}

// In a room with others, the host's choice waits there for them. The view may be gone afterwards.
static void go_on(const Arcade *arcade) {
    App *app = arcade->hud->app;
    const char *own_id = arcade->hud->mission.place.id;
    const bool is_next = leads_on(arcade);
    if (own_id) {
        app_go_to_mission(app, is_next ? arcade->next_id : own_id, WISH_TO_PLAY);
        return;
    }
    session_dismiss_match(app->session);
    g_autoptr(GPtrArray) packs = is_next ? app_list_packs(app, false) : NULL;
    const PackPlace next = packs ? packs_find(packs, arcade->next_id) : (PackPlace){0};
    g_autoptr(Bundle) files = next.pack ? pack_place_files(next) : NULL;
    if (files)
        session_choose_mission(app->session, files);
    if (app->skips_lobby)
        session_start(app->session);
}

static void take_key(Hud *hud, const SDL_KeyboardEvent *key) {
    const KeyChord *actions = hud->app->settings->keys.actions;
    if (key->keysym.scancode == SDL_SCANCODE_ESCAPE || key_chord_equal(key_chord_of(key), actions[KEY_MENU]))
        dialog_show(hud, DIALOG_MENU, "");
    else if (key_chord_equal(key_chord_of(key), actions[KEY_PAUSE]))
        pace_set_paused(&hud->pace, !pace_is_paused(&hud->pace));
    else if (key->keysym.scancode == SDL_SCANCODE_T && !hud->app->is_single_player)
        hud_open_chat(hud);
    else if (key->keysym.scancode == SDL_SCANCODE_2)
        hud->app->has_second_driver = true;
}

static bool is_confirmation(const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERBUTTONDOWN)
        return event->cbutton.button == SDL_CONTROLLER_BUTTON_A || event->cbutton.button == SDL_CONTROLLER_BUTTON_START;
    return event->type == SDL_KEYDOWN && !event->key.repeat && event->key.keysym.scancode == SDL_SCANCODE_RETURN;
}

// A stick's change is sent here, and does not wait for the next frame.
static void handle_event(void *state, const SDL_Event *event) {
    Arcade *arcade = state;
    Hud *hud = arcade->hud;
    if (!sticks_handle_event(&arcade->sticks, event) && event->type == SDL_KEYDOWN && !event->key.repeat)
        take_key(hud, &event->key);
    send_sticks(arcade);
    if (arcade->ended_seconds == 0) {
        if (event->type == SDL_CONTROLLERBUTTONDOWN && event->cbutton.button == SDL_CONTROLLER_BUTTON_START)
            pace_set_paused(&hud->pace, !pace_is_paused(&hud->pace));
    } else if (arcade->wants_to_go_on ||
               (is_confirmation(event) && hud->app->seconds > arcade->ended_seconds + DEAF_SECONDS)) {
        go_on(arcade);
    }
}

static const char *way_on(const Arcade *arcade) {
    if (leads_on(arcade))
        return _("Next level");
    return arcade->hud->app->skips_lobby || arcade->hud->mission.place.id ? _("Play again") : _("Back to the room");
}

static void build_verdict(Arcade *arcade) {
    const Hud *hud = arcade->hud;
    Ui *ui = hud->ui;
    UI_LABEL(ui, has_won(hud) ? _("Victory") : _("Defeat"), .name = "verdict", .font = FONT_BANNER,
             .colour = has_won(hud) ? COLOUR_ACCENT : COLOUR_ERROR);
    UI_LABEL(ui, epilogue_verdict(ui, hud->view, session_result(hud->pace.session)), .name = "reason",
             .font = FONT_LEAD, .elides = true);
    UI_ROW (ui, .gap = 10) {
        hud->app->wants_to_leave |=
            UI_BUTTON(ui, .name = "leave", .text = _("Leave"), .height = BUTTON_HEIGHT, .min_width = 120);
        arcade->wants_to_go_on |= UI_BUTTON(ui, .name = "go-on", .text = ui_format(ui, "%s (Enter)", way_on(arcade)),
                                            .icon = ICON_PLAY, .look = LOOK_PRIMARY, .height = BUTTON_HEIGHT);
    }
}

static void build(void *state) {
    Arcade *arcade = state;
    Hud *hud = arcade->hud;
    Ui *ui = hud->ui;
    overlay_list(hud);
    chat_build(hud);
    UI_COLUMN (ui, .anchor = ANCHOR_TOP_LEFT, .offset = {HUD_MARGIN, HUD_MARGIN})
        alert_list_build(hud);
    hud->app->has_second_driver |= scoreboard_build(hud, second_seat(arcade), total_score(arcade));
    if (arcade->ended_seconds > 0 || (pace_is_paused(&hud->pace) && hud->dialogs.shown == DIALOG_NONE)) {
        UI_COLUMN (ui, .name = "banner", .look = LOOK_PANEL, .anchor = ANCHOR_LEFT, .width = BANNER_WIDTH,
                   .offset = {(ui_size(ui).x - SCOREBOARD_WIDTH - HUD_MARGIN - BANNER_WIDTH) / 2, 0},
                   .padding = {24, 20}, .gap = 14, .align = ALIGN_CENTRE) {
            if (arcade->ended_seconds > 0)
                build_verdict(arcade);
            else
                UI_LABEL(ui, _("Paused"), .name = "paused", .font = FONT_BANNER, .colour = COLOUR_WARNING);
        }
    }
    dialogs_build(hud);
}

static void draw(void *state) {
    Hud *hud = ((Arcade *)state)->hud;
    scene_draw_ground(hud->scene);
    scoreboard_draw_rings(hud);
    scene_draw_actors(hud->scene);
    overlay_draw_marks(hud);
}

const ScreenType arcade_screen = {.name = "arcade",
                                  .open = open_arcade,
                                  .close = close_arcade,
                                  .update = update,
                                  .handle_event = handle_event,
                                  .build = build,
                                  .draw = draw,
                                  .animates = true};
