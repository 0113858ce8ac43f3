// A server's ratings: of people, and of the colonies and machines that it stores.
#include "client/screens/arena/entry.h"
#include "client/screens/arena/machine_picker.h"
#include "client/screens/colony_picker.h"
#include "client/screens/connection.h"
#include "client/screens/page.h"
#include "client/screens/screens.h"
#include "client/ui/translate.h"

enum { RANK_WIDTH = 30, FIGURE_WIDTH = 72, DELETE_WIDTH = 26, ROW_GAP = 10 };

static const double relisting_seconds = 2; // a new machine's rating moves while the player looks

typedef struct {
    App *app;
    ColonyPicker *picker; // while its dialog is open
    Standing doomed;      // the colony that the player is being asked about; its id is 0 otherwise
    Hangar *hangar;       // once a machine is to be chosen
    MachinePicker *machine_picker;
    double listed_seconds; // when the machines were last asked for
} Ladders;

static void *open_ladders(App *app) {
    Ladders *ladders = g_new0(Ladders, 1);
    ladders->app = app;
    session_list_ladder(app->session, LADDER_PLAYERS);
    session_list_ladder(app->session, LADDER_COLONIES);
    return ladders;
}

static void close_ladders(void *state) {
    Ladders *ladders = state;
    g_clear_pointer(&ladders->picker, colony_picker_free);
    g_clear_pointer(&ladders->machine_picker, machine_picker_free);
    g_clear_pointer(&ladders->hangar, hangar_free);
    g_free(ladders);
}

static void update_ladders(void *state, G_GNUC_UNUSED float elapsed_seconds) {
    Ladders *ladders = state;
    const App *app = ladders->app;
    if (app->shows_machine_ladder && app->seconds > ladders->listed_seconds + relisting_seconds) {
        ladders->listed_seconds = app->seconds;
        session_list_ladder(app->session, LADDER_MACHINES);
    }
}

static void build_standing(Ladders *ladders, LadderKind kind, const Standing *standing, size_t index) {
    Ui *ui = ladders->app->ui;
    const bool is_colony = kind != LADDER_PLAYERS;
    const bool is_own = (is_colony ? standing->owner : standing->id) == session_server(ladders->app->session)->player;
    const uint32_t figures[] = {standing->rating, standing->games, standing->wins};
    UI_ROW (ui, .name = ui_format(ui, "rank-%zu", index + 1), .look = LOOK_CARD, .fill = page_card_colour(is_own),
            .height = 44, .padding = {12, 0}, .gap = ROW_GAP) {
        UI_LABEL(ui, index < MAX_LADDER_RANKS ? ui_format(ui, "%zu", index + 1) : "…", .font = FONT_STRONG,
                 .colour = index < 3 ? COLOUR_WARNING : COLOUR_DIM, .width = RANK_WIDTH);
        UI_COLUMN (ui, .grow = 1) {
            UI_LABEL(ui, standing->name, .font = FONT_NAME, .elides = true);
            if (is_colony && describe_stored_colony(ui, standing)[0] != '\0') {
                UI_LABEL(ui, describe_stored_colony(ui, standing), .font = FONT_LABEL, .colour = COLOUR_DIM,
                         .elides = true);
            }
        }
        for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
            UI_LABEL(ui, ui_format(ui, "%u", figures[i]), .font = FONT_MONO,
                     .colour = i == 0 ? COLOUR_TEXT : COLOUR_DIM, .width = FIGURE_WIDTH, .align = ALIGN_END);
        }
        if (!is_colony || !is_own) {
            UI_LEAF(ui, .width = DELETE_WIDTH);
        } else if (UI_BUTTON(ui, .name = "delete", .icon = ICON_CLOSE, .look = LOOK_QUIET, .colour = COLOUR_DIM,
                             .height = DELETE_WIDTH, .tooltip = _("Delete"))) {
            ladders->doomed = *standing;
        }
    }
}

static void build_switch(App *app) {
    const UiOption kinds[] = {{.name = "colonies", .text = _("Colonies")}, {.name = "machines", .text = _("Machines")}};
    int chosen = app->shows_machine_ladder;
    UI_SEGMENTS(app->ui, &chosen, .name = "kind", .options = kinds, .count = G_N_ELEMENTS(kinds), .width = 220);
    app->shows_machine_ladder = chosen == 1;
}

static void build_ladder(Ladders *ladders, LadderKind kind) {
    static const char *const titles[] = {N_("Rating"), N_("Games"), N_("Wins")};
    Ui *ui = ladders->app->ui;
    size_t count = 0;
    const Standing *standings = session_ladder(ladders->app->session, kind, &count);
    UI_ROW (ui, .height = CONTROL_HEIGHT, .padding = {12, 0}, .gap = ROW_GAP) {
        if (kind == LADDER_PLAYERS) {
            UI_LABEL(ui, _("Players"), .font = FONT_HEADING);
        } else {
            build_switch(ladders->app);
        }
        ui_spacer(ui);
        for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
            page_column_title(ui, _(titles[i]), FIGURE_WIDTH, ALIGN_END);
        }
        UI_LEAF(ui, .width = DELETE_WIDTH);
    }
    UI_COLUMN (ui, .name = "list", .grow = 1, .gap = 4, .scrolls = true) {
        for (size_t i = 0; i < count; i++) {
            build_standing(ladders, kind, &standings[i], i);
        }
        if (count == 0) {
            page_empty_note(ui, ICON_TROPHY, _("Nobody is rated yet"),
                            kind == LADDER_PLAYERS ? _("Play in a rated room to get on the ladder.") : "");
        }
    }
}

static void build_dialogs(Ladders *ladders) {
    App *app = ladders->app;
    if (ladders->picker != NULL) {
        const ColonyPick pick = colony_picker_build(&ladders->picker);
        if (pick.is_chosen) {
            session_store_colony(app->session, pick.colony);
        }
    } else if (ladders->machine_picker != NULL) {
        const Machine *machine = machine_picker_build(&ladders->machine_picker).machine;
        if (machine != NULL) {
            entry_store(app->session, ladders->hangar, machine);
        }
    } else if (ladders->doomed.id != 0) {
        const Answer answer = page_confirm_deletion(app->ui, ladders->doomed.name);
        if (answer == ANSWER_YES) {
            session_delete_colony(app->session, ladders->doomed.id);
        }
        ladders->doomed.id = answer == ANSWER_NONE ? ladders->doomed.id : 0;
    }
}

static void build_storing(Ladders *ladders) {
    App *app = ladders->app;
    Ui *ui = app->ui;
    const bool is_machine = app->shows_machine_ladder;
    bool is_clicked = false;
    UI_ROW (ui, .gap = 16) {
        UI_LABEL(ui,
                 is_machine ? _("A stored machine fights the others for its rating. Nobody can see its chips.")
                            : _("Anyone here can play against a stored colony, but nobody can read its source."),
                 .font = FONT_LABEL, .colour = COLOUR_FAINT, .grow = 1, .wraps = true);
        is_clicked = UI_BUTTON(ui, .name = "store", .text = is_machine ? _("Store a machine") : _("Store a colony"),
                               .icon = ICON_UNLOAD, .height = TALL_CONTROL_HEIGHT);
    }
    if (is_clicked && !is_machine) {
        ladders->picker = colony_picker_new(app, PICK_TO_STORE);
    } else if (is_clicked) {
        ladders->hangar = ladders->hangar != NULL ? ladders->hangar : app_open_hangar(app);
        ladders->machine_picker =
            ladders->hangar != NULL ? machine_picker_new(app, ladders->hangar, OFFER_OWN, _("Store a machine")) : NULL;
    }
}

static void build_ladders(void *state) {
    Ladders *ladders = state;
    Ui *ui = ladders->app->ui;
    PAGE (ladders->app) {
        page_tab_title(ladders->app, _("Ladder"));
        UI_ROW (ui, .grow = 1, .gap = PAGE_GAP, .align = ALIGN_STRETCH) {
            UI_COLUMN (ui, .name = "players", .look = LOOK_PANEL, .grow = 1, .padding = {14, 16}, .gap = 12) {
                build_ladder(ladders, LADDER_PLAYERS);
            }
            UI_COLUMN (ui, .name = "colonies", .look = LOOK_PANEL, .grow = 1, .padding = {14, 16}, .gap = 12) {
                build_ladder(ladders, ladders->app->shows_machine_ladder ? LADDER_MACHINES : LADDER_COLONIES);
                build_storing(ladders);
            }
        }
    }
    build_dialogs(ladders);
}

const ScreenType ladder_screen = {
    .name = "ladder", .open = open_ladders, .close = close_ladders, .update = update_ladders, .build = build_ladders};
