#include "client/screens/page.h"
#include "client/screens/workshop/designer/drawing.h"
#include "client/screens/workshop/designer/remarks.h"
#include "client/screens/workshop/prompts.h"
#include "client/screens/workshop/store/names.h"
#include "client/screens/workshop/store/outline.h"
#include "client/screens/workshop/transfers.h"
#include "client/ui/field.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"
#include "common/base/limits.h"
#include "common/colony/designs.h"

static void build_design_options(Workshop *workshop) {
    Ui *ui = workshop->app->ui;
    for (unsigned i = 0; i < workshop->project->files->len; i++) {
        const ProjectFile *file = workshop->project->files->pdata[i];
        g_autofree char *shown = g_filename_display_name(file->path);
        const UiOption option = {.name = file->path,
                                 .text = file->design != NULL ? file->design->name : shown,
                                 .icon = file->problem != NULL ? ICON_WARNING : ICON_GEAR,
                                 .icon_colour = file->problem != NULL ? COLOUR_ERROR : COLOUR_DIM};
        if (project_is_design(file->path) && ui_option(ui, &option, g_str_equal(file->path, workshop->design_path))) {
            workshop_ask(workshop, workshop_open_file, file->path);
            ui_popup_hide(ui);
        }
    }
    ui_divider(ui);
    action_option(workshop, workshop_new_design, NULL,
                  &(UiOption){.name = "new", .text = _("New design"), .icon = ICON_PLUS});
    action_option(workshop, workshop_import, NULL,
                  &(UiOption){.name = "import", .text = _("Import"), .icon = ICON_LOAD});
}

static void build_design_list(Workshop *workshop) {
    Ui *ui = workshop->app->ui;
    UI_ROW (ui, .name = "designs", .look = LOOK_BUTTON, .height = TALL_CONTROL_HEIGHT, .padding = {10, 0}, .gap = 6,
            .tooltip = _("The colony's designs")) {
        if (ui_response(ui).clicked) {
            ui_popup_show(ui);
        }
        ui_icon(ui, ICON_MENU, 15, COLOUR_TEXT);
        ui_icon(ui, ICON_DOWN, 11, COLOUR_DIM);
        UI_POPUP (ui, ANCHOR_BELOW) {
            build_design_options(workshop);
        }
    }
}

// Returns why what is being typed cannot be a name, or NULL.
static const char *build_name(Designer *designer, bool is_taken) {
    const UiFieldResponse field =
        UI_FIELD(designer->ui, designer->name, .name = "name", .font = FONT_SUBTITLE, .height = TALL_CONTROL_HEIGHT,
                 .grow = 1, .max_characters = MAX_NAME_CHARACTERS, .invalid = is_taken);
    const char *name = page_trimmed(designer->ui, designer->name);
    if (field.changed && name_problem(name) == NULL) {
        settings_set_text(&designer->design->name, name);
        designer->is_edited = true;
    }
    if (!field.focused && !g_str_equal(designer->name->str, designer->design->name)) {
        g_string_assign(designer->name, designer->design->name);
        ui_ask_for_pass(designer->ui);
    }
    return field.focused ? name_problem(name) : NULL;
}

static void build_module(Designer *designer) {
    Workshop *workshop = designer->workshop;
    const UiOption new_module = {.name = "new-module", .text = _("New module"), .icon = ICON_PLUS};
    const char *current = designer->design->module;
    ACTION_BUTTON(workshop, workshop_open_module, current, .name = "edit-module", .text = _("Module"),
                  .look = LOOK_QUIET, .colour = COLOUR_DIM,
                  .disabled = project_module(workshop->project, current) == NULL,
                  .tooltip = _("The program that runs each unit of this design. Click to open it."));
    const char *chosen = module_choice_build(workshop, SCRIPT_ROOT_UNIT, current, &new_module, 160);
    if (chosen == new_module.name) {
        workshop_ask(workshop, workshop_new_module, "");
    } else if (chosen != NULL && g_utf8_strlen(chosen, -1) <= MAX_NAME_CHARACTERS) {
        settings_set_text(&designer->design->module, chosen);
        designer->is_edited = true;
    }
}

static void keep_mine(Workshop *workshop, G_GNUC_UNUSED const char *subject) {
    g_autoptr(GError) error = NULL;
    sketch_keep_mine(workshop->sketch, &error);
    app_check(workshop->app, error);
}

static void build_conflict(Workshop *workshop) {
    const Remark remark = {.name = "conflict",
                           .title = _("Another program has changed this file"),
                           .text = _("You have unsaved changes here as well."),
                           .mend = _("Keep mine"),
                           .other = _("Take theirs")};
    const RemarkAnswer answer = remark_build(workshop->app->ui, &remark);
    if (answer != REMARK_UNANSWERED) {
        workshop_ask(workshop, answer == REMARK_MEND ? keep_mine : workshop_revert_design, NULL);
    }
}

static void build_taken_name(Designer *designer) {
    const Workshop *workshop = designer->workshop;
    g_autofree char *name =
        project_unique_design_name(workshop->project, designer->design->name, workshop->design_path);
    const Remark remark = {.name = "name-fault",
                           .is_error = true,
                           .title = _("Another design has that name."),
                           .mend = name_problem(name) == NULL ? _("Add a number") : NULL};
    if (remark_build(designer->ui, &remark) == REMARK_MEND) {
        settings_set_text(&designer->design->name, name);
        designer->is_edited = true;
    }
}

static void build_wrong_module(Designer *designer) {
    const char *name = designer->design->module;
    const ProjectModule *module = project_module(designer->workshop->project, name);
    if (module != NULL && module->root == SCRIPT_ROOT_UNIT) {
        return;
    }
    const Remark remark = {.name = "module-fault",
                           .title = ui_format(designer->ui, _("There is no unit module called %s"), name),
                           .mend = _("Use the plain one"),
                           .other = module == NULL && outline_is_name(name) ? _("Create") : NULL};
    const RemarkAnswer answer = remark_build(designer->ui, &remark);
    if (answer == REMARK_OTHER) {
        workshop_ask(designer->workshop, workshop_new_module, name);
    } else if (answer == REMARK_MEND) {
        settings_set_text(&designer->design->module, "Unit");
        designer->is_edited = true;
    }
}

static void build_remarks(Designer *designer, const char *typing_problem, bool is_taken) {
    Workshop *workshop = designer->workshop;
    if (sketch_has_conflict(workshop->sketch)) {
        build_conflict(workshop);
    }
    if (typing_problem != NULL) {
        remark_build(designer->ui, &(Remark){.name = "name-fault", .is_error = true, .title = typing_problem});
    } else if (is_taken) {
        build_taken_name(designer);
    } else if (designs_find(workshop->stock->designs, designer->design->name) >= 0) {
        remark_build(designer->ui,
                     &(Remark){.name = "hides", .title = _("It takes the place of the stock design of that name.")});
    }
    build_wrong_module(designer);
}

void picture_panel_build(Designer *designer) {
    Ui *ui = designer->ui;
    Workshop *workshop = designer->workshop;
    const bool is_taken = project_has_design_name(workshop->project, designer->design->name, workshop->design_path);
    const char *typing_problem = NULL;
    UI_COLUMN (ui, .name = "design", .look = LOOK_PANEL, .grow = 1, .padding = {1, 0}) {
        UI_COLUMN (ui, .padding = {12, 10}, .gap = 6) {
            UI_ROW (ui, .gap = 6) {
                build_design_list(workshop);
                typing_problem = build_name(designer, is_taken);
                build_module(designer);
            }
            build_remarks(designer, typing_problem, is_taken);
        }
        UI_LEAF(ui, .height = 1, .fill = COLOUR_LINE);
        UI_COLUMN (ui, .grow = 1) {
            drawing_build(designer);
            if (sketch_is_unsaved(workshop->sketch)) {
                UI_ROW (ui, .name = "unsaved", .anchor = ANCHOR_TOP, .offset = {0, 6}) {
                    ui_chip(ui, _("Draft"), COLOUR_WARNING);
                }
            }
        }
        UI_LEAF(ui, .height = 10);
    }
}
