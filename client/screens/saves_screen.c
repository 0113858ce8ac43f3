#include "client/screens/connection.h"
#include "client/screens/page.h"
#include "client/screens/screens.h"
#include "client/screens/shelf.h"
#include "client/ui/translate.h"

typedef struct {
    App *app;
    Shelf shelf;
} Saves;

static void *open_saves(App *app) {
    Saves *saves = g_new0(Saves, 1);
    saves->app = app;
    shelf_fill(&saves->shelf, saved_games_list(app->home));
    return saves;
}

static void close_saves(void *state) {
    Saves *saves = state;
    shelf_clear(&saves->shelf);
    g_free(saves);
}

static void build_saves(void *state) {
    Saves *saves = state;
    App *app = saves->app;
    const bool is_loading = app->session != NULL;
    const ShelfWording wording = {
        _("Newest first"), is_loading ? _("Loading…") : NULL, _("Load"),
        ICON_SAVE,         _("No saved games yet"),           _("You can save from the menu of a skirmish."),
        is_loading};
    PAGE (app) {
        UI_ROW (app->ui, .gap = 8) {
            if (page_title(app->ui, _("Saved games"), true)) {
                app->next_screen = SCREEN_MENU;
                app->wants_to_leave = true;
            }
        }
        const char *path = shelf_build(&saves->shelf, app, &wording);
        if (path != NULL && app_play_alone(app)) {
            session_load_match(app->session, path);
        }
    }
}

const ScreenType saves_screen = {.name = "saves", .open = open_saves, .close = close_saves, .build = build_saves};
