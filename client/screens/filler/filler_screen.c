#include "client/screens/filler/filler_screen.h"

#include "client/audio/audio.h"
#include "client/screens/connection.h"
#include "client/screens/filler/board_picture.h"
#include "client/screens/page.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "lobby/filler_table.h"

enum { SWATCH_WIDTH = 74, SWATCH_HEIGHT = 54, SEAT_WIDTH = 270, OPPONENT_WIDTH = 420 };

typedef struct {
    App *app;
    uint32_t pointed_colour; // on the board or among the buttons; FILLER_COLOURS for none
} Filler;

void app_open_filler(App *app) {
    if (!app_play_alone(app))
        return;
    const RoomOptions options = room_default_options(0);
    session_create_room(app->session, _("Filler"), &options, false);
    app->filler_visit = FILLER_VISIT_FROM_MENU;
}

void filler_room_button(App *app) {
    const bool is_waited_at = session_filler(app->session)->phase == FILLER_WAITING;
    if (UI_BUTTON(app->ui, .name = "filler", .text = is_waited_at ? _("Filler: a seat is free") : _("Filler"),
                  .icon = ICON_FIRST_TEAM_SHAPE + TEAM_SHAPE_DIAMOND, .active = is_waited_at,
                  .disabled = session_room(app->session)->phase != ROOM_OPEN,
                  .tooltip = _("A board game, to play while the room fills.")))
        app->filler_visit = FILLER_VISIT_FROM_ROOM;
}

static void *open_filler(App *app) {
    Filler *filler = g_new(Filler, 1);
    *filler = (Filler){app, FILLER_COLOURS};
    return filler;
}

static PlayerId own_id(const App *app) {
    return session_server(app->session)->player;
}

static void update_filler(void *state, G_GNUC_UNUSED float elapsed_seconds) {
    const App *app = ((const Filler *)state)->app;
    const FillerTable *table = session_filler(app->session);
    if (!app_has_event(app, SESSION_EVENT_FILLER) || !filler_table_seats(table, own_id(app)))
        return;
    const bool has_won = table->players[1 - table->board.turn] == own_id(app);
    audio_play(app->audio, table->phase != FILLER_OVER ? SOUND_SELECT : has_won ? SOUND_VICTORY : SOUND_DEFEAT);
}

static const char *seat_name(const App *app, const FillerTable *table, uint32_t seat) {
    if (table->opponent == FILLER_SAME_COMPUTER)
        return seat == 0 ? _("Left player") : _("Right player");
    if (table->players[seat] == NO_PLAYER)
        return table->opponent == FILLER_HARD ? _("Hard computer") : _("Easy computer");
    const RoomState *room = session_room(app->session);
    for (uint32_t i = 0; i < room->spectator_count; i++)
        if (room->spectators[i].player == table->players[seat])
            return room->spectators[i].name;
    const Slot *slot = room_slot_of(room, table->players[seat]);
    return slot ? slot->name : "";
}

static bool is_own_turn(const App *app, const FillerTable *table) {
    return table->phase == FILLER_PLAYING && table->players[table->board.turn] == own_id(app);
}

static const char *describe_state(const App *app, const FillerTable *table) {
    if (table->phase == FILLER_OVER)
        return ui_format(app->ui, _("%s has won"), seat_name(app, table, 1 - table->board.turn));
    if (is_own_turn(app, table) && table->opponent != FILLER_SAME_COMPUTER)
        return _("Your turn");
    return ui_format(app->ui, _("%s is to pick"), seat_name(app, table, table->board.turn));
}

static void build_title(App *app, const FillerTable *table) {
    Ui *ui = app->ui;
    UI_ROW (ui, .gap = 12) {
        if (page_title(ui, _("Filler"), true)) {
            app->wants_to_leave |= app->filler_visit == FILLER_VISIT_FROM_MENU;
            if (app->filler_visit == FILLER_VISIT_FROM_ROOM)
                app->filler_visit = FILLER_VISIT_NONE;
        }
        UI_LABEL(ui, table->phase >= FILLER_PLAYING ? describe_state(app, table) : "", .name = "state",
                 .font = FONT_RESOURCE, .colour = COLOUR_ACCENT, .grow = 1, .elides = true);
        const bool is_seated = filler_table_seats(table, own_id(app));
        if (is_seated && table->phase == FILLER_OVER &&
            (UI_BUTTON(ui, .name = "again", .text = _("Play again"), .icon = ICON_REPEAT, .look = LOOK_PRIMARY) ||
             ui_take_key(ui, SDL_SCANCODE_RETURN)))
            session_play_filler(app->session, M44__FILLER_REQUEST__KIND__AGAIN, 0);
        if (table->phase != FILLER_EMPTY && (is_seated || session_room(app->session)->host == own_id(app)) &&
            UI_BUTTON(ui, .name = "stand-up", .text = is_seated ? _("Leave the table") : _("Clear the table")))
            session_play_filler(app->session, M44__FILLER_REQUEST__KIND__LEAVE, 0);
    }
}

static void build_opponents(const App *app) {
    static const struct {
        const char *name, *text;
        Icon icon;
    } OPPONENTS[FILLER_OPPONENT_COUNT] = {
        [FILLER_OTHER_MEMBER] = {"member", N_("Somebody in this room"), ICON_GLOBE},
        [FILLER_SAME_COMPUTER] = {"beside", N_("Somebody beside you"), ICON_KEYBOARD},
        [FILLER_EASY] = {"easy", N_("Easy computer"), ICON_CPU},
        [FILLER_HARD] = {"hard", N_("Hard computer"), ICON_TROPHY},
    };
    Ui *ui = app->ui;
    UI_LABEL(ui, _("Choose an opponent"), .font = FONT_HEADING);
    for (uint32_t i = app->is_single_player ? 1 : 0; i < FILLER_OPPONENT_COUNT; i++) {
        const unsigned number = i + !app->is_single_player;
        UI_ROW (ui, .name = OPPONENTS[i].name, .look = LOOK_BUTTON, .height = 44, .padding = {14, 0}, .gap = 12) {
            ui_icon(ui, OPPONENTS[i].icon, 18, COLOUR_ACCENT);
            UI_LABEL(ui, _(OPPONENTS[i].text), .font = FONT_NAME, .grow = 1);
            ui_key_cap(ui, ui_format(ui, "%u", number), COLOUR_WARNING);
            if (ui_response(ui).clicked || ui_take_key(ui, (SDL_Scancode)(SDL_SCANCODE_1 + number - 1)))
                session_play_filler(app->session, M44__FILLER_REQUEST__KIND__OPEN, i);
        }
    }
}

static void build_empty_table(const App *app, const FillerTable *table) {
    Ui *ui = app->ui;
    UI_COLUMN (ui, .look = LOOK_PANEL, .anchor = ANCHOR_CENTRE, .width = OPPONENT_WIDTH, .padding = {24, 24},
               .gap = 10) {
        UI_LABEL(ui,
                 _("You start in a corner. In turn, pick a colour: your whole domain takes it, and absorbs the "
                   "diamonds of that colour that it touches. More than half of the board wins."),
                 .colour = COLOUR_DIM, .wraps = true);
        UI_LEAF(ui, .height = 4);
        if (table->phase == FILLER_EMPTY) {
            build_opponents(app);
        } else if (table->players[0] == own_id(app)) {
            UI_LABEL(ui, _("Waiting for somebody to sit down…"), .name = "waiting", .font = FONT_STRONG);
        } else {
            UI_LABEL(ui, ui_format(ui, _("%s is waiting"), seat_name(app, table, 0)), .font = FONT_STRONG,
                     .elides = true);
            if (UI_BUTTON(ui, .name = "sit-down", .text = _("Sit down"), .look = LOOK_PRIMARY, .height = 44) ||
                ui_take_key(ui, SDL_SCANCODE_RETURN))
                session_play_filler(app->session, M44__FILLER_REQUEST__KIND__JOIN, 0);
        }
    }
}

static void build_seat(const App *app, const FillerTable *table, uint32_t seat) {
    Ui *ui = app->ui;
    const int count = diamonds_count(&table->board.domains[seat]);
    const int needed = FILLER_DIAMONDS / 2 + 1;
    const bool is_to_pick = table->phase == FILLER_PLAYING && table->board.turn == seat;
    UI_COLUMN (ui, .name = ui_format(ui, "seat-%u", seat + 1), .look = LOOK_CARD, .width = SEAT_WIDTH,
               .padding = {14, 10}, .gap = 8, .border = is_to_pick ? COLOUR_ACCENT : COLOUR_LINE) {
        UI_ROW (ui, .gap = 8) {
            ui_team_mark(ui, table->board.colours[seat], 14);
            UI_LABEL(ui, seat_name(app, table, seat), .font = FONT_STRONG, .grow = 1, .elides = true);
            if (table->wins[seat] > 0)
                ui_chip(ui, ui_format(ui, "%u", table->wins[seat]), COLOUR_WARNING);
            UI_LABEL(ui, ui_format(ui, "%d / %d", count, needed), .colour = COLOUR_DIM);
        }
        UI_BAR(ui, .share = fminf(1, (float)count / (float)needed), .colour = team_colour(table->board.colours[seat]));
    }
}

// Returns whether it was chosen.
static bool build_swatch(Filler *filler, const FillerTable *table, uint32_t colour, uint32_t *pointed) {
    Ui *ui = filler->app->ui;
    const bool is_allowed = is_own_turn(filler->app, table) && filler_may_pick(&table->board, colour);
    const Diamonds gain = filler_gain(&table->board, colour);
    const UiResponse response = ui_open(ui, &(UiBox){.name = ui_format(ui, "colour-%u", colour + 1),
                                                     .look = LOOK_BUTTON,
                                                     .width = SWATCH_WIDTH,
                                                     .height = SWATCH_HEIGHT,
                                                     .gap = 4,
                                                     .align = ALIGN_CENTRE,
                                                     .justify = ALIGN_CENTRE,
                                                     .active = is_allowed && filler->pointed_colour == colour,
                                                     .disabled = !is_allowed});
    UI_ROW (ui, .gap = 8) {
        ui_team_mark(ui, colour, 20);
        ui_key_cap(ui, ui_format(ui, "%u", colour + 1), is_allowed ? COLOUR_WARNING : COLOUR_DISABLED);
    }
    UI_LABEL(ui, is_allowed ? ui_format(ui, "+%d", diamonds_count(&gain)) : "–", .name = "gain", .font = FONT_LABEL);
    ui_close(ui);
    if (response.hovered)
        *pointed = colour;
    return response.clicked || ui_take_key(ui, (SDL_Scancode)(SDL_SCANCODE_1 + colour));
}

static void build_game(Filler *filler, const FillerTable *table) {
    const App *app = filler->app;
    Ui *ui = app->ui;
    const bool may_pick = is_own_turn(app, table);
    BoardPicture picture = {.board = table->board};
    if (may_pick && filler_may_pick(&table->board, filler->pointed_colour))
        picture.offered = filler_gain(&table->board, filler->pointed_colour);
    const UiResponse board =
        UI_LEAF(ui, .name = "board", .value = ui_format(ui, "%u", table->picks), .look = LOOK_WELL, .grow = 1,
                .clickable = true, .paint = board_picture_paint, .subject = ui_keep(ui, &picture, sizeof picture));
    uint32_t pointed =
        board.hovered ? board_picture_colour_at(&table->board, board.place, board.pointer) : FILLER_COLOURS;
    uint32_t chosen = board.clicked ? pointed : FILLER_COLOURS;
    UI_ROW (ui, .gap = 6) {
        build_seat(app, table, 0);
        ui_spacer(ui);
        for (uint32_t colour = 0; colour < FILLER_COLOURS; colour++)
            chosen = build_swatch(filler, table, colour, &pointed) ? colour : chosen;
        ui_spacer(ui);
        build_seat(app, table, 1);
    }
    if (pointed != filler->pointed_colour)
        ui_ask_for_pass(ui);
    filler->pointed_colour = pointed;
    if (may_pick && filler_may_pick(&table->board, chosen))
        session_play_filler(app->session, M44__FILLER_REQUEST__KIND__PICK, chosen);
}

static void build_filler(void *state) {
    Filler *filler = state;
    App *app = filler->app;
    const FillerTable *table = session_filler(app->session);
    PAGE (app) {
        build_title(app, table);
        if (table->phase >= FILLER_PLAYING)
            build_game(filler, table);
        else
            build_empty_table(app, table);
    }
}

const ScreenType filler_screen = {
    .name = "filler", .open = open_filler, .close = g_free, .update = update_filler, .build = build_filler};
