#include "client/screens/connection.h"
#include "client/screens/page.h"
#include "client/screens/saved_games.h"
#include "client/screens/screens.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

#include <errno.h>
#include <glib/gstdio.h>

typedef struct {
    App *app;
    GPtrArray *games;
    SavedGame *doomed; // the one that the player is being asked about
} Saves;

static void *open_saves(App *app) {
    Saves *saves = g_new(Saves, 1);
    *saves = (Saves){app, saved_games_list(app->home), NULL};
    return saves;
}

static void close_saves(void *state) {
    Saves *saves = state;
    g_ptr_array_unref(saves->games);
    g_free(saves);
}

static void build_game(Saves *saves, SavedGame *game) {
    Ui *ui = saves->app->ui;
    UI_ROW (ui, .name = game->name, .look = LOOK_CARD, .height = 48, .padding = {14, 0}, .gap = 14,
            .disabled = saves->app->session != NULL) {
        saved_game_describe(ui, game);
        if (UI_BUTTON(ui, .name = "load", .text = _("Load"), .icon = ICON_PLAY) && app_play_alone(saves->app)) {
            session_load_match(saves->app->session, game->path);
        }
        if (UI_BUTTON(ui, .name = "delete", .icon = ICON_CLOSE, .look = LOOK_QUIET, .colour = COLOUR_DIM,
                      .tooltip = _("Delete"))) {
            saves->doomed = game;
        }
    }
}

static void confirm_deletion(Saves *saves) {
    Ui *ui = saves->app->ui;
    const char *question = ui_format(ui, _("“%s” will be gone for good."), saves->doomed->name);
    const Answer answer = ui_question(ui, "confirm", _("Delete this saved game?"), question, _("Delete"), _("Cancel"));
    if (answer == ANSWER_YES && g_unlink(saves->doomed->path) == 0) {
        g_ptr_array_remove(saves->games, saves->doomed);
    } else if (answer == ANSWER_YES) {
        const char *cause = g_strerror(errno);
        app_show_message(saves->app, _("Cannot delete the saved game"),
                         ui_format(ui, "%s: %s", saves->doomed->path, cause));
    }
    saves->doomed = answer == ANSWER_NONE ? saves->doomed : NULL;
}

static void build_saves(void *state) {
    Saves *saves = state;
    App *app = saves->app;
    Ui *ui = app->ui;
    PAGE (app) {
        UI_ROW (ui, .gap = 8) {
            if (page_title(ui, _("Saved games"), true)) {
                app->next_screen = SCREEN_MENU;
                app->wants_to_leave = true;
            }
        }
        UI_COLUMN (ui, .look = LOOK_PANEL, .grow = 1, .padding = {16, 16}, .gap = 12) {
            page_heading(ui, _("Newest first"), app->session != NULL ? _("Loading…") : NULL);
            UI_COLUMN (ui, .name = "games", .grow = 1, .gap = 4, .scrolls = true) {
                for (unsigned i = 0; i < saves->games->len; i++) {
                    build_game(saves, saves->games->pdata[i]);
                }
                if (saves->games->len == 0) {
                    page_empty_note(ui, ICON_SAVE, _("No saved games yet"),
                                    _("You can save from the menu of a skirmish."));
                }
            }
        }
    }
    if (saves->doomed != NULL) {
        confirm_deletion(saves);
    }
}

const ScreenType saves_screen = {.name = "saves", .open = open_saves, .close = close_saves, .build = build_saves};
