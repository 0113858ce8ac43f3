#include "client/screens/arena/hall.h"

#include "client/screens/arena/entry.h"
#include "client/screens/arena/machine_picker.h"
#include "client/screens/connection.h"
#include "client/screens/file_browser.h"
#include "client/screens/page.h"
#include "client/screens/trash_dialog.h"
#include "client/ui/shortcut.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/base/file.h"

enum {
    STOCK_WIDTH = 360,
    LESSON_HEIGHT = 66,
    CARD_HEIGHT = 124,
    LEAST_CARD_WIDTH = 370,
    STOCK_HEIGHT = 52,
    TEAM_SIZE = 3
};

struct Hall {
    App *app;
    Hangar *hangar;
    Wardrobe *wardrobe;
    const GPtrArray *lessons;
    uint32_t passed;      // a bit for each lesson
    FileBrowser *browser; // while its dialog is open
    TrashDialog *trash;   // likewise
    bool is_exporting;
    Machine exported;
    char *discarded; // the path to which the last to be deleted went; or NULL
    char *discarded_name;
    bool awaits_room;
};

typedef enum { ERRAND_NONE, ERRAND_OPEN, ERRAND_COPY, ERRAND_EXPORT, ERRAND_STORE, ERRAND_DELETE } ErrandKind;

// Done after the lists are built, since it may change them.
typedef struct {
    ErrandKind kind;
    const Berth *berth;
} Errand;

static bool is_machine_file(const char *path) {
    return file_has_extension(path, MACHINE_EXTENSION) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static const FileSought machines_sought = {is_machine_file, ICON_CPU, N_("No machines here"),
                                           N_("A machine is a .mech file. You can also drop one on the window.")};

Hall *hall_new(App *app, Hangar *hangar, Wardrobe *wardrobe, const GPtrArray *lessons) {
    Hall *hall = g_new(Hall, 1);
    *hall = (Hall){.app = app, .hangar = hangar, .wardrobe = wardrobe, .lessons = lessons};
    for (unsigned i = 0; i < lessons->len; i++) {
        g_autofree char *proof = hangar_lesson_path(hangar, lessons->pdata[i], true);
        hall->passed |= (uint32_t)g_file_test(proof, G_FILE_TEST_EXISTS) << i;
    }
    hangar_reload(hangar);
    return hall;
}

void hall_free(Hall *hall) {
    g_clear_pointer(&hall->browser, file_browser_free);
    g_clear_pointer(&hall->trash, trash_dialog_free);
    g_free(hall->discarded);
    g_free(hall->discarded_name);
    g_free(hall);
}

void hall_update(Hall *hall) {
    App *app = hall->app;
    g_autoptr(GError) error = NULL;
    if (app->dropped_path != NULL && hall->browser == NULL) {
        hangar_import(hall->hangar, app->dropped_path, &error);
        app_check(hall->app, error);
    }
    if (hall->awaits_room && app->session != NULL && session_room(app->session) != NULL) {
        app->tab = TAB_PLAY;
    }
    hall->awaits_room &= app->session != NULL && !app_has_event(app, SESSION_EVENT_REFUSED);
}

static void build_title(Hall *hall) {
    App *app = hall->app;
    Ui *ui = app->ui;
    const bool is_in_room = app->session != NULL && session_room(app->session) != NULL;
    const bool is_busy = is_in_room || hall->awaits_room || (app->session != NULL && !app_is_on_public_server(app));
    const char *where = app_is_on_public_server(app) ? _("Opens a room on this server") : _("On this computer");
    const char *tooltip = is_in_room ? _("You are in a room already; leave it first.") : where;
    UI_ROW (ui, .gap = 8) {
        if (page_title(ui, _("Arena"), true)) {
            app->tab = TAB_PLAY;
        }
        UI_LEAF(ui, .width = 8);
        UI_LABEL(ui, _("Build a machine, lay out its logic as chips, and watch it fight by itself."),
                 .colour = COLOUR_DIM, .grow = 1, .wraps = true);
        if (!app_is_on_public_server(app) &&
            UI_BUTTON(ui, .name = "team-battle", .text = _("Team battle"), .icon = ICON_UNITS,
                      .height = TALL_CONTROL_HEIGHT, .disabled = is_busy, .tooltip = tooltip)) {
            hall->awaits_room = app_open_arena_room(app, hall->hangar, TEAM_SIZE);
        }
        if (UI_BUTTON(ui, .name = "duel", .text = app_is_on_public_server(app) ? _("Create an arena room") : _("Duel"),
                      .icon = ICON_ATTACK, .look = LOOK_PRIMARY, .height = TALL_CONTROL_HEIGHT, .min_width = 130,
                      .disabled = is_busy, .tooltip = tooltip)) {
            hall->awaits_room = app_open_arena_room(app, hall->hangar, 1);
        }
    }
}

static const Lesson *build_lessons(const Hall *hall) {
    Ui *ui = hall->app->ui;
    const unsigned next = (unsigned)__builtin_ctz(~hall->passed);
    const Lesson *chosen = NULL;
    UI_COLUMN (ui, .name = "lessons", .look = LOOK_PANEL, .padding = {14, 14}, .gap = 10) {
        page_heading(ui, _("Lessons"),
                     ui_format(ui, _("%d of %u passed"), __builtin_popcount(hall->passed), hall->lessons->len));
        UI_ROW (ui, .gap = 8) {
            for (unsigned i = 0; i < hall->lessons->len; i++) {
                const Lesson *lesson = hall->lessons->pdata[i];
                const bool is_passed = hall->passed >> i & 1;
                const Colour colour = is_passed ? COLOUR_GOOD : i == next ? COLOUR_ACCENT : COLOUR_FAINT;
                UI_ROW (ui, .name = lesson->name, .look = LOOK_BUTTON, .grow = 1, .height = LESSON_HEIGHT,
                        .padding = {14, 0}, .gap = 12, .active = i == next, .tooltip = lesson->idea) {
                    chosen = ui_response(ui).clicked ? lesson : chosen;
                    UI_LABEL(ui, ui_format(ui, "%u", i + 1), .font = FONT_TITLE, .colour = colour);
                    UI_COLUMN (ui, .grow = 1, .gap = 2) {
                        UI_LABEL(ui, lesson->title, .font = FONT_NAME, .wraps = true);
                        if (is_passed || i == next) {
                            UI_LABEL(ui,
                                     is_passed ? _("Passed")
                                     : i == 0  ? _("Start here")
                                               : _("Up next"),
                                     .font = FONT_SMALL, .colour = colour);
                        }
                    }
                    if (is_passed) {
                        ui_icon(ui, ICON_CHECK, 16, colour);
                    }
                }
            }
        }
    }
    return chosen;
}

static void build_card_menu(const Hall *hall, const Berth *berth, Errand *errand) {
    Ui *ui = hall->app->ui;
    const bool is_damaged = berth->problem != NULL;
    const UiOption options[] = {
        [ERRAND_COPY] = {.name = "copy", .text = _("Make a copy"), .icon = ICON_COPY, .disabled = is_damaged},
        [ERRAND_EXPORT] = {.name = "export", .text = _("Export…"), .icon = ICON_UNLOAD, .disabled = is_damaged},
        [ERRAND_STORE] = {.name = "store",
                          .text = _("Put on the server's ladder"),
                          .icon = ICON_TROPHY,
                          .disabled = !app_is_on_public_server(hall->app) || !hangar_can_fight(hall->hangar, berth)},
        [ERRAND_DELETE] = {.name = "delete", .text = _("Delete"), .icon = ICON_TRASH},
    };
    PAGE_MENU (ui, LOOK_QUIET, 30) {
        for (ErrandKind kind = ERRAND_COPY; kind <= ERRAND_DELETE; kind++) {
            *errand = page_menu_option(ui, &options[kind]) ? (Errand){kind, berth} : *errand;
        }
    }
}

static void build_card(const Hall *hall, const Berth *berth, Errand *errand) {
    Ui *ui = hall->app->ui;
    UI_ROW (ui, .name = berth->machine.name, .look = LOOK_CARD, .clickable = true, .grow = 1, .height = CARD_HEIGHT,
            .padding = {8, 0}, .gap = 14) {
        *errand = ui_response(ui).clicked ? (Errand){ERRAND_OPEN, berth} : *errand;
        machine_summary_build(ui, hall->wardrobe, hall->hangar, berth, CARD_HEIGHT - 16);
        build_card_menu(hall, berth, errand);
    }
}

static void build_cards(const Hall *hall, Errand *errand) {
    Ui *ui = hall->app->ui;
    const GPtrArray *own = hall->hangar->own;
    const unsigned columns = (unsigned)((ui_size(ui).x - STOCK_WIDTH - 100) / LEAST_CARD_WIDTH);
    for (unsigned first = 0; first < own->len; first += columns) {
        UI_ROW (ui, .gap = 8) {
            for (unsigned i = first; i < first + columns; i++) {
                if (i < own->len) {
                    build_card(hall, own->pdata[i], errand);
                } else {
                    ui_spacer(ui);
                }
            }
        }
    }
    if (own->len == 0) {
        page_empty_note(ui, ICON_CPU, _("No machines yet"),
                        _("Take the lessons, make a new machine, or copy a stock one to see how it thinks."));
    }
}

static void restore(Hall *hall, const char *path) {
    g_autoptr(GError) error = NULL;
    hangar_restore(hall->hangar, path, &error);
    app_check(hall->app, error);
    g_clear_pointer(&hall->discarded, g_free);
}

static void build_trash(Hall *hall) {
    const TrashAnswer answer = trash_dialog_build(&hall->trash);
    if (answer.path != NULL) {
        restore(hall, answer.path);
    } else if (answer.is_emptied) {
        g_clear_pointer(&hall->discarded, g_free);
    }
}

static void build_undeletion(Hall *hall) {
    Ui *ui = hall->app->ui;
    UI_ROW (ui, .name = "deleted", .look = LOOK_CARD, .fill = colour_mix(COLOUR_CARD, COLOUR_WARNING, 0.1F),
            .padding = {12, 5}, .gap = 10) {
        ui_icon(ui, ICON_TRASH, 14, COLOUR_WARNING);
        UI_LABEL(ui, ui_format(ui, _("“%s” is deleted."), hall->discarded_name), .grow = 1, .elides = true);
        if (UI_BUTTON(ui, .name = "undo", .text = _("Undo"), .icon = ICON_UNDO, .height = 28) ||
            ui_take_shortcut(ui, SDLK_z, false)) {
            restore(hall, hall->discarded);
        }
    }
}

// Returns whether the player wants a new one.
static bool build_own(Hall *hall, Errand *errand) {
    Ui *ui = hall->app->ui;
    bool wants_new = false;
    UI_COLUMN (ui, .name = "machines", .look = LOOK_PANEL, .grow = 1, .padding = {14, 12}, .gap = 10) {
        UI_ROW (ui, .gap = 8) {
            UI_LABEL(ui, _("Your machines"), .font = FONT_HEADING, .grow = 1);
            if (UI_BUTTON(ui, .name = "open-trash", .text = _("Trash"), .icon = ICON_TRASH, .look = LOOK_QUIET,
                          .colour = COLOUR_DIM)) {
                hall->trash = trash_dialog_new(hall->app, hall->hangar->trash, _("Restore"));
            }
            if (UI_BUTTON(ui, .name = "import", .text = _("Import…"), .icon = ICON_LOAD)) {
                hall->browser = file_browser_new(hall->app, &machines_sought);
                hall->is_exporting = false;
            }
            wants_new =
                UI_BUTTON(ui, .name = "new", .text = _("New machine"), .icon = ICON_PLUS, .colour = COLOUR_ACCENT);
        }
        if (hall->discarded != NULL) {
            build_undeletion(hall);
        }
        UI_COLUMN (ui, .name = "own", .grow = 1, .gap = 8, .scrolls = true) {
            build_cards(hall, errand);
        }
    }
    return wants_new;
}

static void build_stock(const Hall *hall, Errand *errand) {
    Ui *ui = hall->app->ui;
    UI_COLUMN (ui, .look = LOOK_PANEL, .width = STOCK_WIDTH, .padding = {14, 18}, .gap = 12) {
        page_heading(ui, _("Stock machines"), _("Weakest first"));
        UI_COLUMN (ui, .name = "stock", .grow = 1, .gap = 4, .scrolls = true) {
            for (unsigned i = 0; i < hall->hangar->stock_machines->len; i++) {
                const Berth *berth = hall->hangar->stock_machines->pdata[i];
                UI_ROW (ui, .name = berth->machine.name, .look = LOOK_CARD, .clickable = true, .height = STOCK_HEIGHT,
                        .padding = {4, 0}, .gap = 10, .tooltip = _("Opens a copy, to study or to improve")) {
                    *errand = ui_response(ui).clicked ? (Errand){ERRAND_OPEN, berth} : *errand;
                    machine_summary_build(ui, hall->wardrobe, hall->hangar, berth, STOCK_HEIGHT - 8);
                }
            }
        }
    }
}

// Returns the berth to open, or NULL.
static const Berth *run_errand(Hall *hall, Errand errand, GError **error) {
    const Berth *berth = errand.berth;
    if (errand.kind == ERRAND_OPEN && berth->problem != NULL) {
        error_set(error, "%s", berth->problem);
    } else if (errand.kind == ERRAND_OPEN) {
        return berth;
    } else if (errand.kind == ERRAND_COPY) {
        hangar_add(hall->hangar, &berth->machine, error);
    } else if (errand.kind == ERRAND_EXPORT) {
        g_autofree char *name = g_filename_display_basename(berth->path);
        hall->browser = file_browser_new_for_saving(hall->app, &machines_sought, name);
        hall->is_exporting = true;
        hall->exported = berth->machine;
    } else if (errand.kind == ERRAND_STORE) {
        entry_store(hall->app->session, hall->hangar, &berth->machine);
        hall->app->tab = TAB_LADDER;
        hall->app->shows_machine_ladder = true;
    } else if (errand.kind == ERRAND_DELETE) {
        settings_set_text(&hall->discarded_name, berth->machine.name);
        g_free(hall->discarded);
        hall->discarded = hangar_discard(hall->hangar, berth, error);
    }
    return NULL;
}

static void build_browser(Hall *hall) {
    g_autoptr(GError) error = NULL;
    const char *path =
        file_browser_build_dialog(&hall->browser, hall->is_exporting ? _("Export the machine") : _("Import a machine"));
    if (path != NULL && hall->is_exporting) {
        hangar_write(hall->hangar, path, &hall->exported, &error);
    } else if (path != NULL) {
        hangar_import(hall->hangar, path, &error);
    }
    app_check(hall->app, error);
}

HallChoice hall_build(Hall *hall) {
    Ui *ui = hall->app->ui;
    Errand errand = {0};
    build_title(hall);
    HallChoice choice = {.lesson = build_lessons(hall)};
    UI_ROW (ui, .grow = 1, .gap = PAGE_GAP, .align = ALIGN_STRETCH) {
        choice.is_new = build_own(hall, &errand);
        build_stock(hall, &errand);
    }
    if (hall->browser != NULL) {
        build_browser(hall);
    } else if (hall->trash != NULL) {
        build_trash(hall);
    }
    g_autoptr(GError) error = NULL;
    if (choice.is_new) {
        const Machine fresh = machine_new(_("Machine"), hall->hangar->parts);
        choice.berth = hangar_add(hall->hangar, &fresh, &error);
    } else {
        choice.berth = run_errand(hall, errand, &error);
    }
    app_check(hall->app, error);
    return choice;
}
