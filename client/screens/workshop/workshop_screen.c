#include "client/screens/connection.h"
#include "client/screens/missions/task.h"
#include "client/screens/page.h"
#include "client/screens/screens.h"
#include "client/screens/workshop/controls.h"
#include "client/screens/workshop/designer/designer.h"
#include "client/screens/workshop/pages.h"
#include "client/screens/workshop/prompts.h"
#include "client/screens/workshop/transfers.h"
#include "client/screens/workshop/trials.h"
#include "client/screens/workshop/visit.h"
#include "client/ui/translate.h"
#include "common/base/data_path.h"

static const double look_period_seconds = 0.5; // at the disk

typedef struct {
    Workshop workshop;
    Designer *designer;
    GString *description;
    MissionTask task;
    double looked_seconds;
} WorkshopScreen;

static void free_change(void *change) {
    change_free(change);
}

static void go_to_last_place(Workshop *workshop) {
    const WorkshopPlace *place = &workshop->app->workshop;
    workshop_open_colony(workshop, place->folder);
    if (workshop->project != NULL) {
        workshop_choose_design(workshop, place->design);
    }
    if (workshop->project != NULL && project_file(workshop->project, place->file) != NULL) {
        workshop_open_file(workshop, place->file);
    }
}

static void note_place(const Workshop *workshop) {
    WorkshopPlace *place = &workshop->app->workshop;
    const char *file = workshop->page == PAGE_DESIGNER ? workshop->design_path : NULL;
    if (workshop->page == PAGE_MODULES && !editor_current_file(workshop->editor).is_stock) {
        file = editor_current_file(workshop->editor).path;
    }
    settings_set_text(&place->folder, workshop->project != NULL ? workshop->project->entry->folder : NULL);
    settings_set_text(&place->design, workshop->design_path);
    settings_set_text(&place->file, file);
}

static void *open_workshop(App *app) {
    g_autoptr(GError) error = NULL;
    g_autofree char *stock_colonies = data_path("colonies");
    WorkshopScreen *screen = g_new0(WorkshopScreen, 1);
    Workshop *workshop = &screen->workshop;
    *workshop = (Workshop){.app = app,
                           .stock = stock_load(&error),
                           .gallery = gallery_new(app->batch),
                           .library = app_colonies_folder(app),
                           .drafts = app_drafts_folder(app),
                           .trash = app_trash_folder(app),
                           .stock_colonies = colonies_list(stock_colonies),
                           .changes = g_ptr_array_new_with_free_func(free_change)};
    workshop->colonies = colonies_list(workshop->library);
    screen->designer = designer_new(workshop);
    screen->description = g_string_new(NULL);
    if (app_check(workshop->app, error)) {
        go_to_last_place(workshop);
    } else {
        app->tab = TAB_PLAY;
    }
    return screen;
}

static void close_workshop(void *state) {
    WorkshopScreen *screen = state;
    Workshop *workshop = &screen->workshop;
    workshop_commit(workshop);
    note_place(workshop);
    designer_free(screen->designer);
    g_string_free(screen->description, true);
    mission_task_clear(&screen->task);
    g_free(workshop->notice);
    g_ptr_array_unref(workshop->changes);
    g_clear_pointer(&workshop->import, import_free);
    g_queue_clear_full(&workshop->arrivals, g_free);
    g_clear_pointer(&workshop->exported, g_bytes_unref);
    g_clear_pointer(&workshop->browser, file_browser_free);
    g_clear_pointer(&workshop->prompt, prompt_free);
    g_clear_pointer(&workshop->trash_dialog, trash_dialog_free);
    g_free(workshop->design_problem);
    g_free(workshop->design_path);
    g_clear_pointer(&workshop->sketch, sketch_free);
    g_clear_pointer(&workshop->editor, editor_free);
    g_clear_pointer(&workshop->project, project_free);
    g_ptr_array_unref(workshop->stock_colonies);
    g_ptr_array_unref(workshop->colonies);
    g_free(workshop->trash);
    g_free(workshop->drafts);
    g_free(workshop->library);
    gallery_free(workshop->gallery);
    g_clear_pointer(&workshop->stock, stock_unref);
    g_free(screen);
}

static bool may_quit(void *state) {
    WorkshopScreen *screen = state;
    workshop_commit(&screen->workshop);
    return workshop_may_let_go(&screen->workshop);
}

static void update_workshop(void *state, G_GNUC_UNUSED float elapsed_seconds) {
    WorkshopScreen *screen = state;
    App *app = screen->workshop.app;
    if (screen->workshop.stock == NULL) {
        return;
    }
    if (app->seconds >= screen->looked_seconds + look_period_seconds) {
        screen->looked_seconds = app->seconds;
        app->needs_frame |= workshop_refresh(&screen->workshop);
    }
    transfers_update(&screen->workshop);
    app->wake_seconds = screen->looked_seconds + look_period_seconds;
}

static void build_tabs(Workshop *workshop) {
    Ui *ui = workshop->app->ui;
    if (page_tab(ui, "colonies", _("Colonies"), workshop->page == PAGE_COLONIES)) {
        workshop->page = PAGE_COLONIES;
    }
    if (workshop->project == NULL) {
        return;
    }
    if (page_tab(ui, "designer", _("Designer"), workshop->page == PAGE_DESIGNER)) {
        workshop->page = PAGE_DESIGNER;
    }
    if (page_tab(ui, "modules", _("Modules"), workshop->page == PAGE_MODULES)) {
        workshop->page = PAGE_MODULES;
        const GArray *modules = workshop->project->modules;
        if (editor_current_file(workshop->editor).path == NULL && !g_array_index(modules, ProjectModule, 0).is_stock) {
            workshop_ask(workshop, workshop_open_module, g_array_index(modules, ProjectModule, 0).name);
        }
    }
}

static void dismiss_notice(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    g_clear_pointer(&workshop->notice, g_free);
}

// What was last done, or else the colony's name.
static void build_status(Workshop *workshop) {
    Ui *ui = workshop->app->ui;
    const bool can_undo = workshop->changes->len > 0;
    if (workshop->notice != NULL) {
        UI_ROW (ui, .name = "notice", .look = LOOK_CARD, .fill = COLOUR_ACTIVE, .padding = {4, 0}, .gap = 4) {
            UI_LEAF(ui, .width = 4);
            UI_LABEL(ui, workshop->notice, .name = "text", .font = FONT_CONTROL, .elides = true);
            ACTION_BUTTON(workshop, dismiss_notice, NULL, .name = "close", .icon = ICON_CLOSE, .look = LOOK_QUIET,
                          .height = 30, .colour = COLOUR_DIM);
        }
    } else if (workshop->project != NULL) {
        ui_icon(ui, ICON_CPU, 15, COLOUR_DIM);
        UI_LABEL(ui, workshop->project->entry->name, .name = "colony", .font = FONT_NAME, .elides = true);
    }
    if (can_undo) {
        ACTION_BUTTON(workshop, workshop_undo, NULL, .name = "undo", .icon = ICON_UNDO, .colour = COLOUR_ACCENT,
                      .text = workshop->notice != NULL ? _("Undo") : NULL,
                      .tooltip = _("Undo the last deletion or import"));
    }
    if (workshop->project != NULL && workshop->project->problem != NULL) {
        g_autofree char *start = g_strndup(workshop->project->problem, strcspn(workshop->project->problem, "\n"));
        ACTION_BUTTON(workshop, workshop_open_problem, NULL, .name = "problem", .icon = ICON_WARNING,
                      .colour = COLOUR_ERROR, .tooltip = start);
    }
}

static void build_trials(Workshop *workshop, bool is_for_mission) {
    const App *app = workshop->app;
    const bool is_in_room = app->session != NULL && session_room(app->session) != NULL;
    const char *busy =
        is_in_room || app_is_hosting(app) ? _("Leave the room or the server that you host first.") : NULL;
    const bool is_sound = workshop_design_is_sound(workshop);
    if (workshop->page == PAGE_COLONIES) {
        ACTION_BUTTON(workshop, workshop_watch_match, NULL, .name = "watch", .text = _("Watch"), .icon = ICON_EYE,
                      .disabled = busy != NULL,
                      .tooltip = busy != NULL ? busy : _("Save, and watch this colony play alone"));
    } else if (workshop->sketch != NULL) {
        const char *purpose = ui_format(app->ui, _("Save, and try “%s” at once"), workshop->sketch->design->name);
        const char *advice = is_sound ? purpose : _("Mend the design's errors first.");
        ACTION_BUTTON(workshop, workshop_try_design, NULL, .name = "range", .text = _("Test range"),
                      .icon = ICON_ATTACK, .disabled = busy != NULL || !is_sound,
                      .tooltip = busy != NULL ? busy : advice);
    }
    ACTION_BUTTON(workshop, workshop_play_skirmish, NULL, .name = "skirmish", .text = _("Skirmish"), .icon = ICON_PLAY,
                  .look = is_for_mission ? LOOK_BUTTON : LOOK_PRIMARY, .disabled = busy != NULL,
                  .tooltip = busy != NULL ? busy : _("Save, and play with this colony's designs and modules"));
}

static void build_bar(Workshop *workshop, bool is_for_mission) {
    Ui *ui = workshop->app->ui;
    UI_ROW (ui, .name = "bar", .height = HEADER_HEIGHT, .fill = COLOUR_PANEL, .padding = {WORKSHOP_GAP, 0}, .gap = 8) {
        if (page_title(ui, _("Workshop"), false) && workshop_may_let_go(workshop)) {
            workshop->app->tab = TAB_PLAY;
        }
        UI_LEAF(ui, .width = 16);
        build_tabs(workshop);
        UI_ROW (ui, .grow = 1, .gap = 8, .padding = {8, 0}, .justify = ALIGN_END) {
            build_status(workshop);
        }
        if (workshop->project != NULL) {
            build_trials(workshop, is_for_mission);
        }
    }
    UI_LEAF(ui, .height = 1, .fill = COLOUR_LINE);
}

static void build_workshop(void *state) {
    WorkshopScreen *screen = state;
    Workshop *workshop = &screen->workshop;
    Ui *ui = workshop->app->ui;
    if (workshop->stock == NULL) {
        return;
    }
    build_bar(workshop, screen->task.id != NULL);
    if (workshop->project != NULL &&
        mission_task_build(&screen->task, workshop->app, workshop->project->entry->folder)) {
        workshop_ask(workshop, workshop_play_mission, screen->task.id);
    }
    UI_ROW (ui, .grow = 1, .padding = {WORKSHOP_GAP, WORKSHOP_GAP}, .gap = WORKSHOP_GAP, .align = ALIGN_STRETCH) {
        if (workshop->page == PAGE_COLONIES) {
            colonies_page_build(workshop, screen->description);
        } else if (workshop->page == PAGE_DESIGNER) {
            designer_build(screen->designer);
        } else {
            modules_page_build(workshop);
        }
    }
    if (workshop->prompt != NULL) {
        prompt_build(workshop);
    }
    transfers_build(workshop);
    workshop_act(workshop);
}

const ScreenType workshop_screen = {.name = "workshop",
                                    .open = open_workshop,
                                    .close = close_workshop,
                                    .update = update_workshop,
                                    .build = build_workshop,
                                    .may_quit = may_quit};
