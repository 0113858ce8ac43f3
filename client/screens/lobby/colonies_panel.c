// Who plays: a row for each slot, then the spectators.
#include "client/render/shapes.h"
#include "client/screens/lobby/lobby.h"
#include "client/screens/page.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum {
    ROW_HEIGHT = 44,
    ROW_PADDING = 12,
    ROW_GAP = 10,
    NUMBER_WIDTH = 20,
    AVATAR_SIZE = 28,
    TEAM_WIDTH = 124,
    STATUS_WIDTH = 124,
    REMOVE_WIDTH = 26,
    NARROW_WINDOW = 1500
};

static bool is_narrow(const Ui *ui) {
    return ui_size(ui).x < NARROW_WINDOW;
}

static float colour_width(const Ui *ui) {
    return is_narrow(ui) ? 56 : 156;
}

static void build_titles(Ui *ui) {
    UI_ROW (ui, .padding = {ROW_PADDING, 0}, .gap = ROW_GAP) {
        page_column_title(ui, "#", NUMBER_WIDTH, ALIGN_START);
        page_column_title(ui, _("Player"), 0, ALIGN_START);
        ui_spacer(ui);
        page_column_title(ui, _("Team"), TEAM_WIDTH, ALIGN_START);
        page_column_title(ui, _("Colour"), colour_width(ui), ALIGN_START);
        page_column_title(ui, _("Status"), STATUS_WIDTH + ROW_GAP + REMOVE_WIDTH, ALIGN_START);
    }
}

static const char *detail_of(const Lobby *lobby, const Slot *slot) {
    const ServerInfo *server = session_server(lobby->app->session);
    if (slot->player != NO_PLAYER) {
        return slot->colony[0] != '\0' ? ui_format(lobby->app->ui, _("Brings %s"), slot->colony)
                                       : _("Stock designs and modules");
    }
    for (size_t i = 0; i < server->colony_count; i++) {
        if (g_ascii_strcasecmp(server->colonies[i].name, slot->colony) == 0) {
            return translate_if_any(server->colonies[i].description);
        }
    }
    return slot->rating > 0 ? _("Stored on this server") : _("Loaded from a file");
}

static void open_picker(Lobby *lobby, PickPurpose purpose) {
    g_clear_pointer(&lobby->picker, colony_picker_free);
    lobby->picker = colony_picker_new(lobby->app, purpose);
}

// What the host can do about another person.
static void build_person_menu(const Lobby *lobby, PlayerId player, const Slot *slot) {
    Ui *ui = lobby->app->ui;
    Session *session = lobby->app->session;
    PAGE_MENU (ui, LOOK_QUIET, REMOVE_WIDTH) {
        if (page_menu_option(ui,
                             &(UiOption){.name = "hand-over", .text = _("Make them the host"), .icon = ICON_FLAG})) {
            session_hand_over(session, player);
        }
        if (slot != NULL &&
            page_menu_option(ui, &(UiOption){.name = "remove", .text = _("Remove from the room"), .icon = ICON_EXIT})) {
            session_remove_slot(session, slot->id);
        }
        if (page_menu_option(ui, &(UiOption){.name = "kick", .text = _("Remove, and keep out"), .icon = ICON_LOCK})) {
            session_kick(session, player);
        }
    }
}

static void build_identity(Lobby *lobby, const Slot *slot, bool is_own) {
    Ui *ui = lobby->app->ui;
    const bool is_computer = slot->player == NO_PLAYER;
    UI_ROW (ui, .look = LOOK_CARD, .fill = COLOUR_WELL, .width = AVATAR_SIZE, .height = AVATAR_SIZE,
            .justify = ALIGN_CENTRE) {
        ui_icon(ui, is_computer ? ICON_CPU : ICON_USER, 16, is_computer ? COLOUR_ORE : COLOUR_TEXT);
    }
    UI_COLUMN (ui, .grow = 1) {
        UI_ROW (ui, .gap = 8) {
            UI_LABEL(ui, slot->name, .name = "name", .font = FONT_NAME, .elides = true);
            if (is_computer || is_own) {
                UI_LABEL(ui, is_computer ? _("AI") : _("You"), .font = FONT_TAG,
                         .colour = is_computer ? COLOUR_ORE : COLOUR_ACCENT);
            }
            if (slot->rating > 0 && !lobby->app->is_single_player) {
                UI_LABEL(ui, ui_format(ui, "%u", slot->rating), .name = "rating", .font = FONT_MONO,
                         .colour = COLOUR_DIM);
            }
        }
        UI_LABEL(ui, detail_of(lobby, slot), .name = "detail", .font = FONT_LABEL, .colour = COLOUR_DIM,
                 .elides = true);
    }
    if (is_own && UI_BUTTON(ui, .name = "bring", .text = is_narrow(ui) ? NULL : _("My colony"), .icon = ICON_CODE,
                            .height = 30, .tooltip = _("Bring your own designs and modules"))) {
        open_picker(lobby, PICK_OWN);
    }
}

static bool build_team(const Lobby *lobby, uint32_t *team, bool is_locked) {
    Ui *ui = lobby->app->ui;
    uint32_t count = MAX(2, lobby->room->slot_count);
    for (uint32_t i = 0; i < lobby->room->slot_count; i++) {
        count = MAX(count, lobby->room->slots[i].settings.team + 1);
    }
    uint32_t teams[MAX_COLONIES];
    for (uint32_t i = 0; i < count; i++) {
        teams[i] = i;
    }
    return page_number_choice(ui, team,
                              &(NumberChoice){.name = "team",
                                              .numbers = teams,
                                              .count = (int)count,
                                              .describe = page_team_name,
                                              .width = TEAM_WIDTH,
                                              .disabled = is_locked});
}

static bool build_colour(Ui *ui, uint32_t *colour, bool is_locked) {
    static const char *const names[TEAM_COLOUR_COUNT] = {N_("Azure"),  N_("Orange"), N_("Lemon"), N_("Jade"),
                                                         N_("Indigo"), N_("Orchid"), N_("White"), N_("Wine")};
    UiOption options[MAX_COLONIES];
    for (unsigned i = 0; i < MAX_COLONIES; i++) {
        const char *name = _(names[i % TEAM_COLOUR_COUNT]);
        options[i] = (UiOption){.name = ui_format(ui, "%u", i),
                                .text = i < TEAM_COLOUR_COUNT ? name : ui_format(ui, "%s 2", name),
                                .icon = icon_of_team(i),
                                .icon_colour = team_colour(i)};
    }
    int chosen = (int)*colour;
    const bool is_changed = UI_DROPDOWN(ui, &chosen, .name = "colour", .options = options, .count = MAX_COLONIES,
                                        .width = colour_width(ui), .disabled = is_locked, .hides_text = is_narrow(ui));
    *colour = (uint32_t)chosen;
    return is_changed;
}

static bool build_difficulty(Ui *ui, uint32_t *difficulty, bool is_locked) {
    UiOption options[ROOM_DIFFICULTY_COUNT];
    describe_difficulties(options);
    int chosen = (int)*difficulty;
    const bool is_changed = UI_DROPDOWN(ui, &chosen, .name = "difficulty", .options = options,
                                        .count = ROOM_DIFFICULTY_COUNT, .width = STATUS_WIDTH, .disabled = is_locked);
    *difficulty = (uint32_t)chosen;
    return is_changed;
}

static void paint_readiness(Ui *ui, Batch *batch, Rect place, const void *subject) {
    const bool *is_ready = subject;
    if (*is_ready) {
        shape_disc(batch, rect_centre(place), place.width / 2, COLOUR_GOOD);
        ui_draw_icon(ui, ICON_CHECK, rect_centre(place), 11, COLOUR_VOID);
    } else {
        shape_dashed_ring(batch, rect_centre(place), place.width / 2 - 1, 1.5F * ui_scale(ui), 3 * ui_scale(ui),
                          COLOUR_WARNING);
    }
}

void slot_readiness_build(const Lobby *lobby, const Slot *slot) {
    Ui *ui = lobby->app->ui;
    const bool is_host = slot->player == lobby->room->host;
    const bool is_ready = slot->ready || is_host;
    const char *guest = is_ready ? _("Ready") : _("Not ready");
    UI_ROW (ui, .name = "status", .width = STATUS_WIDTH, .gap = 8) {
        UI_LEAF(ui, .width = 18, .height = 18, .paint = paint_readiness,
                .subject = ui_keep(ui, &is_ready, sizeof is_ready));
        UI_LABEL(ui, is_host && !lobby->app->is_single_player ? _("Host") : guest, .font = FONT_CONTROL,
                 .colour = is_ready ? COLOUR_GOOD : COLOUR_WARNING);
    }
}

void slot_removal_build(const Lobby *lobby, const Slot *slot) {
    Ui *ui = lobby->app->ui;
    Session *session = lobby->app->session;
    if (!lobby->may_edit || slot->player == session_server(session)->player) {
        UI_LEAF(ui, .width = REMOVE_WIDTH);
    } else if (slot->player != NO_PLAYER) {
        build_person_menu(lobby, slot->player, slot);
    } else if (UI_BUTTON(ui, .name = "remove", .icon = ICON_CLOSE, .look = LOOK_QUIET, .colour = COLOUR_DIM,
                         .height = REMOVE_WIDTH, .tooltip = _("Remove from the room"))) {
        session_remove_slot(session, slot->id);
    }
}

static void build_slot(Lobby *lobby, uint32_t index) {
    Ui *ui = lobby->app->ui;
    Session *session = lobby->app->session;
    const Slot *slot = &lobby->room->slots[index];
    const bool is_own = slot->player == session_server(session)->player;
    const bool is_locked = lobby->room->phase != ROOM_OPEN || !(is_own || lobby->is_host);
    SlotSettings settings = slot->settings;
    UI_ROW (ui, .name = ui_format(ui, "slot-%u", index + 1), .look = LOOK_CARD, .fill = page_card_colour(is_own),
            .height = ROW_HEIGHT, .padding = {ROW_PADDING, 0}, .gap = ROW_GAP) {
        UI_LEAF(ui, .anchor = ANCHOR_LEFT, .width = 3, .height = ROW_HEIGHT, .fill = team_colour(settings.colour));
        UI_LABEL(ui, ui_format(ui, "%u", index + 1), .font = FONT_STRONG, .colour = COLOUR_DIM, .width = NUMBER_WIDTH);
        build_identity(lobby, slot, is_own);
        bool is_changed = build_team(lobby, &settings.team, is_locked);
        is_changed |= build_colour(ui, &settings.colour, is_locked);
        if (slot->player == NO_PLAYER) {
            is_changed |= build_difficulty(ui, &settings.difficulty, is_locked);
        } else {
            slot_readiness_build(lobby, slot);
        }
        if (is_changed) {
            session_configure_slot(session, slot->id, &settings);
        }
        slot_removal_build(lobby, slot);
    }
}

static void paint_dashes(Ui *ui, Batch *batch, Rect place, G_GNUC_UNUSED const void *subject) {
    const Rect line = rect_inset(place, 0.5F);
    const Vec2 corners[] = {{line.x, line.y},
                            {line.x + line.width, line.y},
                            {line.x + line.width, line.y + line.height},
                            {line.x, line.y + line.height}};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        shape_dashed_line(batch, corners[i], corners[(i + 1) % G_N_ELEMENTS(corners)], 1, 4 * ui_scale(ui),
                          COLOUR_LINE);
    }
}

static void build_open_slot(Lobby *lobby) {
    Ui *ui = lobby->app->ui;
    UI_ROW (ui, .height = ROW_HEIGHT, .padding = {ROW_PADDING, 0}, .gap = ROW_GAP, .paint = paint_dashes) {
        UI_LABEL(ui, ui_format(ui, "%u", lobby->room->slot_count + 1), .font = FONT_STRONG, .colour = COLOUR_FAINT,
                 .width = NUMBER_WIDTH);
        UI_ROW (ui, .width = AVATAR_SIZE, .justify = ALIGN_CENTRE) {
            ui_icon(ui, ICON_PLUS, 14, COLOUR_FAINT);
        }
        UI_LABEL(ui, _("Open slot"), .font = FONT_CONTROL, .colour = COLOUR_FAINT, .grow = 1);
        if (lobby->may_edit &&
            UI_BUTTON(ui, .name = "add", .text = _("Add a computer colony"), .icon = ICON_CPU, .height = 30)) {
            open_picker(lobby, PICK_COMPUTER);
        }
    }
}

static void build_spectator(const Lobby *lobby, const Spectator *spectator, uint32_t index) {
    Ui *ui = lobby->app->ui;
    const bool has_menu = lobby->is_host && spectator->player != lobby->room->host;
    UI_ROW (ui, .name = ui_format(ui, "spectator-%u", index + 1), .height = CONTROL_HEIGHT, .padding = {ROW_PADDING, 0},
            .gap = ROW_GAP) {
        ui_icon(ui, ICON_EYE, NUMBER_WIDTH - 4, COLOUR_DIM);
        UI_LABEL(ui, ui_format(ui, _("Watching: %s"), spectator->name), .colour = COLOUR_DIM, .grow = 1,
                 .elides = true);
        if (has_menu) {
            build_person_menu(lobby, spectator->player, NULL);
        }
    }
}

void spectators_build(const Lobby *lobby) {
    for (uint32_t i = 0; i < lobby->room->spectator_count && !lobby->app->is_single_player; i++) {
        build_spectator(lobby, &lobby->room->spectators[i], i);
    }
}

void colonies_panel_build(Lobby *lobby) {
    Ui *ui = lobby->app->ui;
    const RoomState *room = lobby->room;
    UI_COLUMN (ui, .name = "colonies", .look = LOOK_PANEL, .grow = 1, .padding = {14, 14}, .gap = 10) {
        page_heading(ui, _("Colonies"),
                     ui_format(ui, _("%u of %u slots filled"), room->slot_count, room->options.slot_limit));
        build_titles(ui);
        UI_COLUMN (ui, .name = "slots", .grow = 1, .gap = 4, .scrolls = true, .follows_end = true) {
            for (uint32_t i = 0; i < room->slot_count; i++) {
                build_slot(lobby, i);
            }
            if (room->slot_count < room->options.slot_limit) {
                build_open_slot(lobby);
            }
            spectators_build(lobby);
        }
    }
}
