#include "client/screens/match/match_screen.h"

#include "client/screens/connection.h"
#include "client/screens/match/debug/debug_mode.h"
#include "client/screens/match/hud/dialogs.h"
#include "client/screens/match/hud/mission_panel.h"
#include "client/screens/match/hud/overlay.h"
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/keyboard.h"
#include "client/screens/match/mouse.h"
#include "client/screens/match/supply/supply.h"
#include "client/ui/translate.h"

enum { WIDEST_SELECTION_PANEL = 880 };
static const float WINDOW_HEIGHTS_SCROLLED_A_SECOND = 1.5F;

typedef struct {
    App *app;
    Hud *hud;
    DebugMode *debug;
    Mouse mouse;
    Keyboard keyboard;
} MatchScreen;

static void *open_screen(App *app) {
    MatchScreen *screen = g_new0(MatchScreen, 1);
    screen->app = app;
    screen->hud = hud_new(app);
    screen->debug = debug_mode_new(screen->hud);
    audio_play(app->audio, SOUND_MATCH_START);
    return screen;
}

static void close_screen(void *state) {
    MatchScreen *screen = state;
    SDL_SetWindowMouseGrab(screen->app->window, SDL_FALSE);
    debug_mode_free(screen->debug);
    hud_free(screen->hud);
    g_free(screen);
}

static void take_chat(Hud *hud, const ChatLine *line) {
    static const char *const HAPPENINGS[CHAT_KIND_COUNT] = {
        [CHAT_JOINED] = N_("has joined"),
        [CHAT_LEFT] = N_("has left"),
        [CHAT_DROPPED] = N_("has lost the connection"),
        [CHAT_RETURNED] = N_("is back"),
    };
    if (line->kind == CHAT_JOINED && line->player == session_server(hud->pace.session)->player)
        return;
    const RoomState *room = session_room(hud->pace.session);
    const Slot *slot = room && line->player != NO_PLAYER ? room_slot_of(room, line->player) : NULL;
    g_autofree char *speaker = g_strdup_printf(line->kind == CHAT_TEAM ? _("%s (team)") : "%s",
                                               line->kind == CHAT_OPERATOR ? _("Operator") : line->name);
    hud_log(hud, speaker, slot ? (int32_t)slot->settings.colour : -1,
            HAPPENINGS[line->kind] ? _(HAPPENINGS[line->kind]) : line->text);
    audio_play(hud->app->audio, SOUND_CHAT);
}

static void take_beacon(Hud *hud, const Beacon *beacon) {
    const ViewMatch *match = view_match(hud->view);
    if (beacon->slot_index >= (uint32_t)match->participant_count)
        return;
    g_autofree char *text = g_strdup_printf(_("%s marks a place"), match->participants[beacon->slot_index].name);
    alerts_add(&hud->alerts, ALERT_BEACON, text, NULL, view_tick(hud->view),
               &(WorldPoint){beacon->x_m + 0.5, beacon->y_m + 0.5});
}

static void take_refusal(Hud *hud, const SessionProblem *problem) {
    g_autofree char *text = g_strjoin(" ", translate_if_any(problem->reason), problem->detail, NULL);
    control_refuse(&hud->control, g_strchomp(text));
}

static void take_save(Hud *hud, const char *path) {
    g_autofree char *autosave = app_autosave_path(hud->app);
    if (!g_str_equal(path, autosave))
        alerts_add(&hud->alerts, ALERT_INFO, _("Match saved"), NULL, view_tick(hud->view), NULL);
}

void match_screen_take_events(Hud *hud) {
    size_t count = 0;
    const SessionEvent *events = session_events(hud->pace.session, &count);
    for (const SessionEvent *event = events; event != events + count; event++) {
        if (event->kind == SESSION_EVENT_CHAT)
            take_chat(hud, event->chat);
        else if (event->kind == SESSION_EVENT_BEACON)
            take_beacon(hud, &event->beacon);
        else if (event->kind == SESSION_EVENT_REFUSED)
            take_refusal(hud, &event->problem);
        else if (event->kind == SESSION_EVENT_SAVED)
            take_save(hud, event->text);
    }
}

static void scroll(MatchScreen *screen, float elapsed_seconds) {
    const App *app = screen->app;
    const Vec2 by_mouse = mouse_update(&screen->mouse, screen->hud);
    const Vec2 by_keys = keyboard_push(screen->hud);
    const float step = WINDOW_HEIGHTS_SCROLLED_A_SECOND * app->size.y * elapsed_seconds *
                       (float)app->settings->scroll_speed_percent / 100;
    if (by_mouse.x + by_keys.x != 0 || by_mouse.y + by_keys.y != 0)
        viewpoint_scroll(&screen->hud->viewpoint,
                         (Vec2){(by_mouse.x + by_keys.x) * step, (by_mouse.y + by_keys.y) * step});
}

// On a desk with two monitors, the pointer would otherwise run off the edge instead of scrolling.
static void confine_pointer(const MatchScreen *screen) {
    const App *app = screen->app;
    const bool confines =
        app->settings->full_screen && app->settings->edge_scrolling && screen->hud->dialogs.shown == DIALOG_NONE;
    if (confines != ((SDL_GetWindowFlags(app->window) & SDL_WINDOW_MOUSE_GRABBED) != 0))
        SDL_SetWindowMouseGrab(app->window, confines ? SDL_TRUE : SDL_FALSE);
}

static void update(void *state, float elapsed_seconds) {
    MatchScreen *screen = state;
    if (screen->hud->pace.session)
        match_screen_take_events(screen->hud);
    scroll(screen, elapsed_seconds);
    confine_pointer(screen);
    hud_update(screen->hud, elapsed_seconds);
    mission_follow(screen->hud);
    diplomacy_follow(screen->hud);
    debug_mode_update(screen->debug);
}

static void handle_event(void *state, const SDL_Event *event) {
    MatchScreen *screen = state;
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        keyboard_note_modifiers(screen->hud, &event->key);
    if (event->type == SDL_KEYDOWN && debug_mode_take_key(screen->debug, &event->key.keysym))
        return;
    if (event->type == SDL_KEYDOWN)
        keyboard_press(&screen->keyboard, screen->hud, &event->key);
    else
        mouse_handle_event(&screen->mouse, screen->hud, event);
    hud_follow_selection(screen->hud);
}

static void build_bottom(Hud *hud) {
    Ui *ui = hud->ui;
    const float left = MINIMAP_PANEL_SIDE + 2 * HUD_MARGIN;
    const float room = ui_size(ui).x - left - PALETTE_WIDTH - 2 * HUD_MARGIN;
    const float width = fminf(room, WIDEST_SELECTION_PANEL);
    UI_COLUMN (ui, .anchor = ANCHOR_BOTTOM_LEFT, .offset = {left + (room - width) / 2, HUD_MARGIN}, .width = width,
               .gap = 6, .align = ALIGN_CENTRE) {
        mission_hint_build(hud);
        guidance_build(hud);
        group_row_build(hud, width);
        hud_follow_selection(hud);
        site_card_build(hud, width);
        selection_panel_build(hud, width);
        if (hud->pace.playback)
            timeline_build(hud, width);
    }
}

static void build_panels(Hud *hud) {
    chat_build(hud);
    queues_build(hud);
    UI_COLUMN (hud->ui, .anchor = ANCHOR_TOP_RIGHT, .offset = {HUD_MARGIN, BELOW_TOP_BAR}, .gap = 6,
               .align = ALIGN_END) {
        supply_bar_build(hud);
        mission_panel_build(hud);
        alert_list_build(hud);
    }
    top_bar_build(hud);
    minimap_build(hud);
    hud_follow_selection(hud);
    build_bottom(hud);
    hud_follow_selection(hud);
    if (is_spectating(hud->view)) {
        standings_build(hud);
    } else if (!view_match(hud->view)->hands_off) {
        army_palette_build(hud);
        command_palette_build(hud);
        drop_down_build(hud);
    }
    diplomacy_panel_build(hud);
    mission_pointer_build(hud);
}

static void build(void *state) {
    const MatchScreen *screen = state;
    Hud *hud = screen->hud;
    overlay_list(hud);
    if (debug_mode_build(screen->debug))
        top_bar_build(hud);
    else
        build_panels(hud);
    dialogs_build(hud);
    sale_dialog_build(hud);
    mission_dialogs_build(hud);
    hud->wants_modules = false;
}

static void draw(void *state) {
    Hud *hud = ((MatchScreen *)state)->hud;
    scene_draw_ground(hud->scene);
    network_overlay_draw_lines(hud);
    overlay_draw_rings(hud);
    scene_draw_actors(hud->scene);
    mission_markers_draw(hud);
    network_overlay_draw_tags(hud);
    road_plan_draw(hud);
    overlay_draw_marks(hud);
    debug_mode_draw(((MatchScreen *)state)->debug);
}

const ScreenType match_screen = {.name = "match",
                                 .open = open_screen,
                                 .close = close_screen,
                                 .update = update,
                                 .handle_event = handle_event,
                                 .build = build,
                                 .draw = draw,
                                 .animates = true};
