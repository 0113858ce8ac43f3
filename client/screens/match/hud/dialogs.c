#include "client/screens/match/hud/dialogs.h"

#include "client/screens/match/hud/parts.h"
#include "client/screens/saved_games.h"
#include "client/ui/field.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

#include <SDL_clipboard.h>

enum { MENU_WIDTH = 340, SAVES_WIDTH = 620, SETTINGS_WIDTH = 1080, DETAIL_WIDTH = 860, SAVE_NAME_CHARACTERS = 40 };

// Not translated, so that it is found again in any language.
static const char QUICK_SAVE_NAME[] = "Quick save";

void dialog_show(Hud *hud, Dialog dialog, const char *subject) {
    Dialogs *dialogs = &hud->dialogs;
    if (dialog == DIALOG_NONE && dialogs->has_paused) {
        dialogs->has_paused = false;
        pace_set_paused(&hud->pace, false);
    } else if (dialog != DIALOG_NONE && dialogs->shown == DIALOG_NONE && pace_is_free(&hud->pace) &&
               !pace_is_paused(&hud->pace)) {
        dialogs->has_paused = true;
        pace_set_paused(&hud->pace, true);
    }
    dialogs->shown = dialog;
    dialogs->is_new = true;
    g_string_assign(dialogs->subject, subject);
    if (dialog == DIALOG_SAVE || dialog == DIALOG_LOAD) {
        g_clear_pointer(&dialogs->saves, g_ptr_array_unref);
        dialogs->saves = saved_games_list(hud->app->home);
    }
    if (dialog == DIALOG_SETTINGS && !dialogs->settings)
        dialogs->settings = settings_panel_new(hud->app);
    if (dialog == DIALOG_HOTKEY)
        dialogs->chord = keys_of_algorithm(&hud->app->settings->keys, subject);
}

static void dismiss(Hud *hud) {
    dialog_show(hud, DIALOG_NONE, "");
}

static void save(Hud *hud, const char *name) {
    g_autofree char *path = saved_game_path(hud->app->home, name);
    session_save_match(hud->pace.session, path);
    dismiss(hud);
}

static void load(Hud *hud, const char *path) {
    dismiss(hud);
    session_load_match(hud->pace.session, path);
}

static bool has_save(const Hud *hud, const char *name) {
    g_autofree char *path = saved_game_path(hud->app->home, name);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static const char *why_no_saves(const Hud *hud) {
    return hud->app->is_single_player && hud->pace.session ? NULL
                                                           : _("Only a single-player match can be saved or loaded");
}

void dialogs_quick_save(Hud *hud) {
    if (why_no_saves(hud))
        control_refuse(&hud->control, why_no_saves(hud));
    else
        save(hud, QUICK_SAVE_NAME);
}

void dialogs_quick_load(Hud *hud) {
    if (why_no_saves(hud))
        control_refuse(&hud->control, why_no_saves(hud));
    else if (!has_save(hud, QUICK_SAVE_NAME))
        control_refuse(&hud->control, _("There is no quick save yet"));
    else
        dialog_show(hud, DIALOG_QUICK_LOAD, "");
}

static bool build_entry(Ui *ui, const char *name, const char *text, Icon icon, const char *refusal) {
    return UI_BUTTON(ui, .name = name, .text = text, .icon = icon, .height = TALL_CONTROL_HEIGHT,
                     .disabled = refusal != NULL, .tooltip = refusal);
}

// Leaving a replay loses nothing.
static void ask_to_leave(Hud *hud) {
    if (hud->pace.playback)
        hud->app->wants_to_leave = true;
    else
        dialog_show(hud, DIALOG_LEAVE, "");
}

static void build_menu(Hud *hud) {
    Ui *ui = hud->ui;
    UI_DIALOG (ui, "menu", _("Menu"), MENU_WIDTH) {
        UI_COLUMN (ui, .gap = 8) {
            if (UI_BUTTON(ui, .name = "resume", .text = _("Back to the match"), .look = LOOK_PRIMARY,
                          .height = TALL_CONTROL_HEIGHT) ||
                ui_take_key(ui, SDL_SCANCODE_ESCAPE) ||
                ui_take_key(ui, hud->app->settings->keys.actions[KEY_MENU].scancode))
                dismiss(hud);
            if (hud->pace.session && build_entry(ui, "save", _("Save"), ICON_SAVE, why_no_saves(hud))) {
                const int seconds = view_tick(hud->view) / TICKS_PER_SECOND;
                dialog_show(hud, DIALOG_SAVE,
                            ui_format(ui, _("Sector %s, minute %d"),
                                      view_match(hud->view)->unknown_sector
                                          ? "X"
                                          : ui_format(ui, "%" G_GUINT64_FORMAT, view_match(hud->view)->sector),
                                      seconds / 60 + 1));
            }
            if (hud->pace.session && build_entry(ui, "load", _("Load"), ICON_FOLDER, why_no_saves(hud)))
                dialog_show(hud, DIALOG_LOAD, "");
            if (build_entry(ui, "settings", _("Settings"), ICON_GEAR, NULL))
                dialog_show(hud, DIALOG_SETTINGS, "");
            if (!is_spectating(hud->view) && build_entry(ui, "resign", _("Resign"), ICON_FLAG, NULL))
                dialog_show(hud, DIALOG_RESIGN, "");
            if (build_entry(ui, "leave", _("Leave the match"), ICON_EXIT, NULL))
                ask_to_leave(hud);
        }
    }
}

// The one that was clicked, or NULL.
static const SavedGame *build_saves(Hud *hud) {
    Ui *ui = hud->ui;
    const GPtrArray *saves = hud->dialogs.saves;
    const SavedGame *clicked = NULL;
    UI_COLUMN (ui, .name = "saves", .look = LOOK_WELL, .height = 300, .padding = {4, 4}, .gap = 2, .scrolls = true) {
        for (guint i = 0; i < saves->len; i++) {
            const SavedGame *game = g_ptr_array_index(saves, i);
            UI_ROW (ui, .name = game->name, .look = LOOK_QUIET, .height = 36, .padding = {10, 0}, .gap = 10) {
                saved_game_describe(ui, game);
                clicked = ui_response(ui).clicked ? game : clicked;
            }
        }
        if (saves->len == 0) {
            UI_ROW (ui, .padding = {10, 10})
                UI_LABEL(ui, _("Nothing has been saved yet."), .colour = COLOUR_FAINT);
        }
    }
    return clicked;
}

static void build_back(Hud *hud, bool is_asked_for) {
    if (UI_BUTTON(hud->ui, .name = "back", .text = _("Back"), .min_width = 110, .height = TALL_CONTROL_HEIGHT) ||
        is_asked_for || ui_take_key(hud->ui, SDL_SCANCODE_ESCAPE))
        dialog_show(hud, DIALOG_MENU, "");
}

static void build_save(Hud *hud) {
    Ui *ui = hud->ui;
    GString *name = hud->dialogs.subject;
    UI_DIALOG (ui, "save", _("Save the match"), SAVES_WIDTH) {
        const SavedGame *clicked = build_saves(hud);
        if (clicked)
            g_string_assign(name, clicked->name);
        if (hud->dialogs.is_new)
            ui_focus(ui, "name");
        hud->dialogs.is_new = false;
        UI_ROW (ui, .gap = 8) {
            const UiFieldResponse field = UI_FIELD(ui, name, .name = "name", .grow = 1, .height = TALL_CONTROL_HEIGHT,
                                                   .max_characters = SAVE_NAME_CHARACTERS);
            g_autofree char *trimmed = g_strstrip(g_strdup(name->str));
            build_back(hud, field.cancelled);
            const bool is_asked_for =
                UI_BUTTON(ui, .name = "save", .text = _("Save"), .look = LOOK_PRIMARY, .min_width = 110,
                          .height = TALL_CONTROL_HEIGHT, .disabled = trimmed[0] == '\0') ||
                (field.submitted && trimmed[0] != '\0');
            if (is_asked_for && has_save(hud, trimmed))
                dialog_show(hud, DIALOG_REPLACE_SAVE, trimmed);
            else if (is_asked_for)
                save(hud, trimmed);
        }
    }
}

static void build_replace_save(Hud *hud) {
    g_autofree char *name = g_strdup(hud->dialogs.subject->str);
    const Answer answer = ui_question(hud->ui, "replace", _("Replace the saved game?"), name, _("Replace"), _("Back"));
    if (answer == ANSWER_YES)
        save(hud, name);
    else if (answer == ANSWER_NO)
        dialog_show(hud, DIALOG_SAVE, name);
}

static void build_load(Hud *hud) {
    Ui *ui = hud->ui;
    UI_DIALOG (ui, "load", _("Load a saved game"), SAVES_WIDTH) {
        const SavedGame *clicked = build_saves(hud);
        if (clicked)
            load(hud, clicked->path);
        UI_ROW (ui, .gap = 8) {
            UI_LABEL(ui, _("What has happened since you last saved will be lost."), .colour = COLOUR_DIM, .grow = 1,
                     .wraps = true);
            build_back(hud, false);
        }
    }
}

static void build_settings(Hud *hud) {
    Ui *ui = hud->ui;
    UI_DIALOG (ui, "settings", _("Settings"), SETTINGS_WIDTH) {
        UI_COLUMN (ui, .height = 530)
            settings_panel_build(hud->dialogs.settings);
        UI_ROW (ui, .justify = ALIGN_END)
            build_back(hud, false);
    }
}

static bool confirm(Hud *hud, const char *name, const char *title, const char *text, const char *yes) {
    const Answer answer = ui_question(hud->ui, name, title, text, yes, _("Play on"));
    if (answer != ANSWER_NONE)
        dismiss(hud);
    return answer == ANSWER_YES;
}

static void build_quick_load(Hud *hud) {
    if (confirm(hud, "quick-load", _("Load the quick save?"), _("What has happened since you last saved will be lost."),
                _("Load"))) {
        g_autofree char *path = saved_game_path(hud->app->home, QUICK_SAVE_NAME);
        load(hud, path);
    }
}

static void build_resign(Hud *hud) {
    if (confirm(hud, "resign", _("Resign?"), _("Your colony gives up the match."), _("Resign")))
        command_send(&hud->control.sink, &(Command){.kind = M44__COMMAND__KIND__RESIGN});
}

static void build_leave(Hud *hud) {
    const char *consequence = _("Your colony gives up the match.");
    if (hud->app->is_single_player)
        consequence = _("What has happened since you last saved will be lost.");
    else if (is_spectating(hud->view))
        consequence = _("The match goes on without you.");
    if (confirm(hud, "leave", _("Leave the match?"), consequence, _("Leave")))
        hud->app->wants_to_leave = true;
}

static void build_detail(Hud *hud) {
    Ui *ui = hud->ui;
    const char *text = hud->dialogs.subject->str;
    UI_DIALOG (ui, "detail", _("A script has a problem"), DETAIL_WIDTH) {
        UI_COLUMN (ui, .name = "text", .look = LOOK_WELL, .max_height = 420, .padding = {12, 10}, .scrolls = true)
            UI_LABEL(ui, text, .font = FONT_MONO, .wraps = true);
        UI_ROW (ui, .gap = 8, .justify = ALIGN_END) {
            if (UI_BUTTON(ui, .name = "copy", .text = _("Copy"), .min_width = 110, .height = TALL_CONTROL_HEIGHT))
                SDL_SetClipboardText(text);
            if (UI_BUTTON(ui, .name = "close", .text = _("Close"), .look = LOOK_PRIMARY, .min_width = 110,
                          .height = TALL_CONTROL_HEIGHT) ||
                ui_take_key(ui, SDL_SCANCODE_ESCAPE))
                dismiss(hud);
        }
    }
}

static void build_hotkey(Hud *hud) {
    Dialogs *dialogs = &hud->dialogs;
    if (key_prompt_build(hud->ui, algorithm_text(hud->ui, dialogs->subject->str), &dialogs->chord)) {
        keys_bind_algorithm(&hud->app->settings->keys, dialogs->subject->str, dialogs->chord);
        hud->app->settings_changed = true;
        dismiss(hud);
    }
}

void dialogs_build(Hud *hud) {
    static void (*const BUILDERS[])(Hud * hud) = {
        [DIALOG_MENU] = build_menu,     [DIALOG_SAVE] = build_save,
        [DIALOG_LOAD] = build_load,     [DIALOG_REPLACE_SAVE] = build_replace_save,
        [DIALOG_RESIGN] = build_resign, [DIALOG_QUICK_LOAD] = build_quick_load,
        [DIALOG_LEAVE] = build_leave,   [DIALOG_SETTINGS] = build_settings,
        [DIALOG_DETAIL] = build_detail, [DIALOG_HOTKEY] = build_hotkey,
    };
    if (BUILDERS[hud->dialogs.shown])
        BUILDERS[hud->dialogs.shown](hud);
}
