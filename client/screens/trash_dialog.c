#include "client/screens/trash_dialog.h"

#include "client/screens/page.h"
#include "client/screens/saved_games.h"
#include "client/screens/workshop/store/trash.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { LISTED_AT_ONCE = 100 };

struct TrashDialog {
    App *app;
    char *folder;
    const char *file_action;
    GArray *items;  // of TrashItem
    unsigned shown; // how many of them, at most
    bool asks_to_empty;
};

TrashDialog *trash_dialog_new(App *app, const char *folder, const char *file_action) {
    TrashDialog *dialog = g_new(TrashDialog, 1);
    *dialog = (TrashDialog){app, g_strdup(folder), file_action, trash_list(folder), .shown = LISTED_AT_ONCE};
    return dialog;
}

void trash_dialog_free(TrashDialog *dialog) {
    g_array_unref(dialog->items);
    g_free(dialog->folder);
    g_free(dialog);
}

static const char *build_items(TrashDialog *dialog) {
    Ui *ui = dialog->app->ui;
    const char *chosen = NULL;
    for (unsigned i = 0; i < MIN(dialog->shown, dialog->items->len); i++) {
        const TrashItem *item = &g_array_index(dialog->items, TrashItem, i);
        UI_ROW (ui, .name = item->name, .look = LOOK_CARD, .height = 44, .padding = {10, 0}, .gap = 12) {
            ui_icon(ui, item->is_colony ? ICON_CPU : ICON_FILE, 16, item->is_colony ? COLOUR_ACCENT : COLOUR_DIM);
            UI_LABEL(ui, item->name, .font = FONT_NAME, .grow = 1, .elides = true);
            UI_LABEL(ui, describe_date(ui, item->deleted_unix_s), .font = FONT_MONO, .colour = COLOUR_DIM);
            if (UI_BUTTON(ui, .name = "restore", .text = item->is_colony ? _("Restore") : dialog->file_action,
                          .min_width = 170, .height = 30)) {
                chosen = ui_format(ui, "%s", item->path);
            }
        }
    }
    if (dialog->items->len == 0) {
        page_empty_note(ui, ICON_TRASH, _("The trash is empty"), _("What you delete waits here."));
    } else if (dialog->items->len > dialog->shown && UI_BUTTON(ui, .name = "older", .text = _("Older"))) {
        dialog->shown += LISTED_AT_ONCE;
    }
    return chosen;
}

// Returns whether the player has agreed.
static bool confirm_emptying(TrashDialog *dialog) {
    const Answer answer = ui_question(dialog->app->ui, "confirm", _("Empty the trash?"),
                                      _("Everything in it will be gone for good."), _("Empty the trash"), _("Cancel"));
    dialog->asks_to_empty = answer == ANSWER_NONE;
    if (answer == ANSWER_YES) {
        g_autoptr(GError) error = NULL;
        trash_empty(dialog->folder, &error);
        app_check(dialog->app, error);
    }
    return answer == ANSWER_YES;
}

TrashAnswer trash_dialog_build(TrashDialog **open_dialog) {
    TrashDialog *dialog = *open_dialog;
    Ui *ui = dialog->app->ui;
    TrashAnswer answer = {0};
    bool is_cancelled = false;
    UI_DIALOG (ui, "trash", _("Trash"), 680) {
        PAGE_LIST (ui, .name = "list", .height = 380) {
            answer.path = build_items(dialog);
        }
        UI_ROW (ui, .gap = 8) {
            dialog->asks_to_empty |= UI_BUTTON(ui, .name = "erase", .text = _("Empty the trash"), .icon = ICON_TRASH,
                                               .height = TALL_CONTROL_HEIGHT, .disabled = dialog->items->len == 0);
            ui_spacer(ui);
            is_cancelled = page_cancel_button(ui);
        }
    }
    answer.is_emptied = dialog->asks_to_empty && confirm_emptying(dialog);
    if (answer.path != NULL || answer.is_emptied || is_cancelled) {
        g_clear_pointer(open_dialog, trash_dialog_free);
    }
    return answer;
}
