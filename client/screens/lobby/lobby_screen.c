#include "client/screens/filler/filler_screen.h"
#include "client/screens/lobby/lobby.h"
#include "client/screens/missions/library.h"
#include "client/screens/page.h"
#include "client/screens/screens.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { START_HEIGHT = 56, ARENA_LOWER_HEIGHT = 236, LOWER_HEIGHT = 272, PUBLIC_LOWER_HEIGHT = 316 };

static void *open_lobby(App *app) {
    Lobby *lobby = g_new(Lobby, 1);
    *lobby = (Lobby){.app = app,
                     .options = session_room(app->session)->options,
                     .picture = sector_picture_new(app->renderer),
                     .sector_text = g_string_new(NULL),
                     .width_text = g_string_new(NULL),
                     .height_text = g_string_new(NULL),
                     .chat_text = g_string_new(NULL),
                     .password = g_string_new(NULL)};
    if (lobby->options.arena != ARENA_NONE) {
        lobby->lineup = lineup_new(app);
        app->wants_to_leave |= lobby->lineup == NULL;
    }
    return lobby;
}

static void close_lobby(void *state) {
    Lobby *lobby = state;
    g_clear_pointer(&lobby->picker, colony_picker_free);
    g_clear_pointer(&lobby->packs, g_ptr_array_unref);
    g_clear_pointer(&lobby->lineup, lineup_free);
    sector_picture_free(lobby->picture);
    g_string_free(lobby->sector_text, true);
    g_string_free(lobby->width_text, true);
    g_string_free(lobby->height_text, true);
    g_string_free(lobby->chat_text, true);
    g_string_free(lobby->password, true);
    g_free(lobby->mission_title);
    g_free(lobby->mission_label);
    g_free(lobby);
}

static void refresh(Lobby *lobby) {
    const Session *session = lobby->app->session;
    lobby->room = session_room(session);
    lobby->is_host = lobby->room->host == session_server(session)->player;
    lobby->may_edit = lobby->is_host && lobby->room->phase == ROOM_OPEN;
}

static void take_dropped_colony(const Lobby *lobby) {
    if (lobby->lineup != NULL) {
        lineup_take_file(lobby->lineup, lobby->app->dropped_path);
    } else if (lobby->may_edit) {
        session_add_computer(lobby->app->session, lobby->app->dropped_path, OWN_TEAM, ROOM_HARD);
    } else {
        session_choose_colony(lobby->app->session, lobby->app->dropped_path);
    }
}

static void update_lobby(void *state, G_GNUC_UNUSED float elapsed_seconds) {
    Lobby *lobby = state;
    App *app = lobby->app;
    const bool was_host = lobby->is_host;
    refresh(lobby);
    if (!was_host || !lobby->is_host || app_has_event(app, SESSION_EVENT_REFUSED)) {
        lobby->options = lobby->room->options;
    }
    if (lobby->picker == NULL && app->dropped_path != NULL) {
        take_dropped_colony(lobby);
    }
    const RoomOptions *options = &lobby->options;
    const SectorSpec spec = {.number = options->sector,
                             .width = (int32_t)options->width_m,
                             .height = (int32_t)options->height_m,
                             .start_count = (int32_t)MAX(2, lobby->room->slot_count),
                             .islands = options->islands,
                             .wraps = options->wraps};
    if (lobby->picture_px > 0 && !options->rated && !options->unknown_sector &&
        (lobby->room->phase == ROOM_OPEN || !app->is_single_player)) {
        sector_picture_update(lobby->picture, spec, lobby->picture_px);
    }
}

// Such as "2 vs 2". Returns how many teams there are.
static unsigned describe_teams(const RoomState *room, GString *text) {
    unsigned sizes[MAX_COLONIES] = {0};
    unsigned teams = 0;
    for (uint32_t i = 0; i < room->slot_count; i++) {
        teams += sizes[room->slots[i].settings.team]++ == 0;
    }
    if (teams > 2 && teams == room->slot_count) {
        g_string_assign(text, _("Each for itself"));
        return teams;
    }
    for (unsigned team = 0; team < MAX_COLONIES; team++) {
        if (sizes[team] > 0) {
            g_string_append_printf(text, "%s%u", text->len > 0 ? _(" vs ") : "", sizes[team]);
        }
    }
    return teams;
}

static void build_title(Lobby *lobby, const char *teams) {
    Ui *ui = lobby->app->ui;
    UI_ROW (ui, .gap = 8) {
        lobby->app->wants_to_leave |= page_title(ui, lobby->room->name, lobby->app->is_single_player);
        UI_LEAF(ui, .width = 2);
        const char *access = lobby->room->locked ? _("Has a password") : _("Public room");
        ui_chip(ui, lobby->app->is_single_player ? _("On this computer") : access,
                lobby->room->locked ? COLOUR_WARNING : COLOUR_ACCENT);
        if (lobby->options.rated) {
            ui_chip(ui, _("Rated"), COLOUR_ORE);
        }
        if (teams != NULL) {
            ui_chip(ui, teams, COLOUR_DIM);
        }
        if (session_own_slot(lobby->app->session) == NULL) {
            ui_chip(ui, _("You are watching"), COLOUR_SHIELD);
        }
        ui_spacer(ui);
        if (lobby->may_edit && lobby->lineup == NULL &&
            UI_BUTTON(ui, .name = "choose-mission", .text = _("Mission"), .icon = ICON_FLAG)) {
            lobby->packs = app_list_packs(lobby->app, true);
        }
        if (!lobby->app->is_single_player) {
            filler_room_button(lobby->app);
            lobby->asks_password |=
                lobby->is_host && UI_BUTTON(ui, .name = "lock", .text = _("Password"), .icon = ICON_LOCK);
            page_invite_button(lobby->app);
        }
    }
}

static bool build_big_button(Ui *ui, const UiButton *button, const char *note) {
    const UiResponse response = ui_open(ui, &(UiBox){.name = button->name,
                                                     .row = true,
                                                     .look = button->look,
                                                     .height = START_HEIGHT,
                                                     .grow = 1,
                                                     .padding = {22, 0},
                                                     .gap = 12,
                                                     .active = button->active,
                                                     .disabled = button->disabled,
                                                     .tooltip = button->tooltip});
    const Colour usual = button->look == LOOK_PRIMARY ? COLOUR_ON_ACCENT : COLOUR_ACCENT;
    const Colour ink = button->disabled ? COLOUR_FAINT : usual;
    ui_icon(ui, button->icon, 18, ink);
    UI_LABEL(ui, button->text, .font = FONT_ACTION, .colour = ink);
    UI_LABEL(ui, note, .font = FONT_STRONG, .colour = colour_fade(ink, 0.8F), .grow = 1, .align = ALIGN_END,
             .elides = true);
    ui_close(ui);
    return response.clicked;
}

static void build_main_action(const Lobby *lobby, unsigned teams) {
    Ui *ui = lobby->app->ui;
    Session *session = lobby->app->session;
    const RoomState *room = lobby->room;
    const Slot *own = session_own_slot(session);
    unsigned ready = 0;
    for (uint32_t i = 0; i < room->slot_count; i++) {
        ready += room->slots[i].ready || room->slots[i].player == room->host;
    }
    const char *note = lobby->app->is_single_player ? "" : ui_format(ui, _("%u of %u ready"), ready, room->slot_count);
    if (room->phase == ROOM_RUNNING && own == NULL && !lobby->app->is_single_player) {
        build_big_button(
            ui,
            &(UiButton){
                .name = "delayed", .text = _("Waiting"), .icon = ICON_CLOCK, .look = LOOK_PRIMARY, .disabled = true},
            ui_format(ui, _("Delay: %s"), page_duration(ui, room->options.spectator_delay_s)));
    } else if (room->phase != ROOM_OPEN) {
        build_big_button(
            ui,
            &(UiButton){
                .name = "starting", .text = _("Starting…"), .icon = ICON_CLOCK, .look = LOOK_PRIMARY, .disabled = true},
            "");
    } else if (lobby->is_host) {
        const char *waiting = ready < room->slot_count ? _("Not everyone is ready") : NULL;
        const bool lacks_opponent = teams < 2 && !room_has_mission(room);
        const char *obstacle = lacks_opponent ? _("A match needs two teams") : waiting;
        const UiButton start = {.name = "start",
                                .text = _("Start"),
                                .icon = ICON_PLAY,
                                .look = LOOK_PRIMARY,
                                .disabled = obstacle != NULL,
                                .tooltip = obstacle};
        if (build_big_button(ui, &start, lacks_opponent ? _("No opponent") : note) ||
            (obstacle == NULL && lobby->app->is_single_player && ui_take_key(ui, SDL_SCANCODE_RETURN))) {
            session_start(session);
        }
    } else if (own == NULL) {
        build_big_button(
            ui,
            &(UiButton){
                .name = "waiting", .text = _("Waiting"), .icon = ICON_EYE, .look = LOOK_PRIMARY, .disabled = true},
            note);
    } else if (build_big_button(ui,
                                &(UiButton){.name = "ready",
                                            .text = _("Ready"),
                                            .icon = own->ready ? ICON_CHECK : ICON_PLAY,
                                            .look = own->ready ? LOOK_BUTTON : LOOK_PRIMARY,
                                            .active = own->ready,
                                            .tooltip = own->ready ? _("Click to take it back") : NULL},
                                note)) {
        session_set_ready(session, !own->ready);
    }
}

static void build_lower(Lobby *lobby, unsigned teams) {
    App *app = lobby->app;
    const float rules_height = app->is_single_player ? LOWER_HEIGHT : PUBLIC_LOWER_HEIGHT;
    Ui *ui = app->ui;
    UI_ROW (ui, .height = lobby->lineup != NULL ? ARENA_LOWER_HEIGHT : rules_height, .gap = PAGE_GAP,
            .align = ALIGN_STRETCH) {
        if (lobby->lineup != NULL) {
            arena_rules_build(lobby);
        } else {
            rules_panel_build(lobby);
        }
        UI_COLUMN (ui, .grow = 1.2F, .gap = PAGE_GAP) {
            chat_panel_build(lobby);
            UI_ROW (ui, .gap = 12) {
                app->wants_to_leave |= UI_BUTTON(ui, .name = "leave", .text = _("Leave"), .height = START_HEIGHT,
                                                 .min_width = ui_size(ui).x / 15);
                build_main_action(lobby, teams);
            }
        }
    }
}

static void build_picker(Lobby *lobby) {
    Session *session = lobby->app->session;
    const ColonyPick pick = colony_picker_build(&lobby->picker);
    const Slot *own = session_own_slot(session);
    const uint32_t team = pick.is_ally && own != NULL ? own->settings.team : OWN_TEAM;
    if (pick.is_chosen && pick.purpose == PICK_OWN) {
        session_choose_colony(session, pick.colony);
    } else if (pick.stored_id != 0) {
        session_add_stored_computer(session, pick.stored_id, team, pick.difficulty);
    } else if (pick.is_chosen) {
        session_add_computer(session, pick.colony, team, pick.difficulty);
    }
}

static void ask_password(Lobby *lobby) {
    const Answer answer = page_ask_password(
        lobby->app->ui, lobby->password,
        _("Only those who know it can join or watch. Leave it empty to open the room to all."), _("OK"));
    if (answer == ANSWER_YES) {
        session_set_password(lobby->app->session, lobby->password->str);
    }
    lobby->asks_password = answer == ANSWER_NONE;
}

static void build_lobby(void *state) {
    Lobby *lobby = state;
    Ui *ui = lobby->app->ui;
    refresh(lobby);
    g_autoptr(GString) teams_text = g_string_new(NULL);
    const unsigned teams = describe_teams(lobby->room, teams_text);
    PAGE (lobby->app) {
        build_title(lobby, teams > 1 && !room_has_mission(lobby->room) ? teams_text->str : NULL);
        UI_ROW (ui, .grow = 1, .gap = PAGE_GAP, .align = ALIGN_STRETCH) {
            if (lobby->lineup == NULL) {
                (room_has_mission(lobby->room) ? lobby_mission_panel_build : sector_panel_build)(lobby);
            }
            UI_COLUMN (ui, .grow = 1, .gap = PAGE_GAP) {
                if (lobby->lineup != NULL) {
                    arena_sides_build(lobby);
                } else {
                    colonies_panel_build(lobby);
                }
                build_lower(lobby, teams);
            }
        }
    }
    if (lobby->picker != NULL) {
        build_picker(lobby);
    } else if (lobby->packs != NULL) {
        lobby_mission_dialog_build(lobby);
    } else if (lobby->asks_password) {
        ask_password(lobby);
    }
}

const ScreenType lobby_screen = {
    .name = "lobby", .open = open_lobby, .close = close_lobby, .update = update_lobby, .build = build_lobby};
