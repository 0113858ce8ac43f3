#include "client/screens/shelf.h"

#include "client/screens/page.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

#include "client/screens/workshop/store/disk.h"

enum { SHELF_PAGE = 100 };

void shelf_clear(Shelf *shelf) {
    g_clear_pointer(&shelf->games, g_ptr_array_unref);
    shelf->doomed = NULL;
}

void shelf_fill(Shelf *shelf, GPtrArray *games) {
    shelf_clear(shelf);
    shelf->games = games;
    shelf->shown = SHELF_PAGE;
}

static bool build_game(Shelf *shelf, Ui *ui, SavedGame *game, const ShelfWording *wording) {
    bool is_opened = false;
    UI_ROW (ui, .name = game->name, .look = LOOK_CARD, .height = 48, .padding = {14, 0}, .gap = 14,
            .disabled = wording->is_busy) {
        saved_game_describe(ui, game);
        is_opened = UI_BUTTON(ui, .name = "load", .text = wording->action, .icon = ICON_PLAY);
        if (UI_BUTTON(ui, .name = "delete", .icon = ICON_CLOSE, .look = LOOK_QUIET, .colour = COLOUR_DIM,
                      .tooltip = _("Delete"))) {
            shelf->doomed = game;
        }
    }
    return is_opened;
}

static void confirm_deletion(Shelf *shelf, App *app) {
    const Answer answer = page_confirm_deletion(app->ui, shelf->doomed->name);
    g_autoptr(GError) error = NULL;
    if (answer == ANSWER_YES && disk_erase(shelf->doomed->path, &error)) {
        g_ptr_array_remove(shelf->games, shelf->doomed);
    }
    app_check(app, error);
    shelf->doomed = answer == ANSWER_NONE ? shelf->doomed : NULL;
}

const char *shelf_build(Shelf *shelf, App *app, const ShelfWording *wording) {
    Ui *ui = app->ui;
    const char *opened = NULL;
    UI_COLUMN (ui, .look = LOOK_PANEL, .grow = 1, .padding = {16, 16}, .gap = 12) {
        page_heading(ui, wording->heading, wording->note);
        UI_COLUMN (ui, .name = "games", .grow = 1, .gap = 4, .scrolls = true) {
            for (unsigned i = 0; i < MIN(shelf->shown, shelf->games->len); i++) {
                SavedGame *game = shelf->games->pdata[i];
                opened = build_game(shelf, ui, game, wording) ? ui_format(ui, "%s", game->path) : opened;
            }
            if (shelf->games->len == 0) {
                page_empty_note(ui, wording->icon, wording->empty_text, wording->empty_advice);
            } else if (shelf->games->len > shelf->shown && UI_BUTTON(ui, .name = "older", .text = _("Older"))) {
                shelf->shown += SHELF_PAGE;
            }
        }
    }
    if (shelf->doomed != NULL) {
        confirm_deletion(shelf, app);
    }
    return opened;
}
