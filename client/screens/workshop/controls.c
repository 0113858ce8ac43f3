#include "client/screens/workshop/controls.h"

#include "client/screens/page.h"
#include "client/screens/workshop/prompts.h"
#include "client/screens/workshop/transfers.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"

void action_button(Workshop *workshop, WorkshopAction *action, const char *subject, const UiButton *button) {
    if (ui_button(workshop->app->ui, button)) {
        workshop_ask(workshop, action, subject);
    }
}

void action_option(Workshop *workshop, WorkshopAction *action, const char *subject, const UiOption *option) {
    if (page_menu_option(workshop->app->ui, option)) {
        workshop_ask(workshop, action, subject);
    }
}

static void duplicate_design(Workshop *workshop, const char *path) {
    workshop_open_file(workshop, path);
    if (workshop->sketch != NULL && g_str_equal(workshop->sketch->path, path)) {
        workshop_new_design(workshop, path);
    }
}

void file_menu_build(Workshop *workshop, const char *path, Look look) {
    Ui *ui = workshop->app->ui;
    PAGE_MENU (ui, look, look == LOOK_QUIET ? 28 : CONTROL_HEIGHT) {
        if (project_is_design(path)) {
            action_option(workshop, duplicate_design, path,
                          &(UiOption){.name = "duplicate", .text = _("Duplicate"), .icon = ICON_COPY});
            action_option(workshop, workshop_open_as_text, path,
                          &(UiOption){.name = "text", .text = _("Edit as text"), .icon = ICON_CODE});
        }
        action_option(workshop, workshop_export, path,
                      &(UiOption){.name = "export", .text = _("Export"), .icon = ICON_UNLOAD});
        action_option(
            workshop, workshop_delete, path,
            &(UiOption){.name = "delete", .text = _("Delete"), .icon = ICON_TRASH, .icon_colour = COLOUR_ERROR});
    }
}

const char *module_choice_build(Workshop *workshop, ScriptRoot root, const char *current, const UiOption *extra,
                                float width) {
    const GArray *modules = workshop->project->modules;
    g_autoptr(GArray) options = g_array_new(false, false, sizeof(UiOption));
    g_array_append_vals(options, extra, extra != NULL ? 1 : 0);
    int chosen = -1;
    for (unsigned i = 0; i < modules->len; i++) {
        const ProjectModule *module = &g_array_index(modules, ProjectModule, i);
        const UiOption option = {.name = module->name,
                                 .text = module->name,
                                 .icon = ICON_CODE,
                                 .icon_colour = module->is_stock ? COLOUR_FAINT : COLOUR_ACCENT};
        if (module->root == root) {
            chosen = g_str_equal(module->name, current) ? (int)options->len : chosen;
            g_array_append_val(options, option);
        }
    }
    return UI_DROPDOWN(workshop->app->ui, &chosen, .name = "module", .options = &g_array_index(options, UiOption, 0),
                       .count = (int)options->len, .placeholder = current, .width = width)
               ? g_array_index(options, UiOption, chosen).name
               : NULL;
}
