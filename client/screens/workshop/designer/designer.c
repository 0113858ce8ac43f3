#include "client/screens/page.h"
#include "client/screens/workshop/designer/panels.h"
#include "client/screens/workshop/prompts.h"
#include "client/screens/workshop/transfers.h"
#include "client/ui/shortcut.h"
#include "client/ui/translate.h"

#include <SDL_mouse.h>

Designer *designer_new(Workshop *workshop) {
    Designer *designer = g_new(Designer, 1);
    *designer = (Designer){.workshop = workshop,
                           .ui = workshop->app->ui,
                           .search = g_string_new(NULL),
                           .name = g_string_new(NULL),
                           .typed = g_string_new(NULL),
                           .pointed_part = NO_PART};
    return designer;
}

void designer_free(Designer *designer) {
    g_string_free(designer->search, true);
    g_string_free(designer->name, true);
    g_string_free(designer->typed, true);
    g_free(designer->typed_field);
    g_free(designer);
}

static void forget_assessment(Designer *designer) {
    figures_clear(&designer->figures);
    g_clear_pointer(&designer->faults, g_array_unref);
}

static void assess(Designer *designer) {
    forget_assessment(designer);
    figures_derive(&designer->figures, designer->design, designer->rules, NULL);
    designer->faults = design_faults(designer->design, designer->rules);
}

static void take_shortcuts(const Designer *designer) {
    Ui *ui = designer->ui;
    if (ui_take_shortcut(ui, SDLK_s, false)) {
        workshop_ask(designer->workshop, workshop_save_design, NULL);
    } else if (ui_has_keyboard(ui)) {
        return;
    } else if (ui_take_shortcut(ui, SDLK_z, false)) {
        workshop_ask(designer->workshop, workshop_undo_edit, NULL);
    } else if (ui_take_shortcut(ui, SDLK_z, true) || ui_take_shortcut(ui, SDLK_y, false)) {
        workshop_ask(designer->workshop, workshop_redo_edit, NULL);
    }
}

// There is no design, or its file cannot be read as one.
static void build_without_design(Workshop *workshop) {
    Ui *ui = workshop->app->ui;
    const char *path = workshop->design_path;
    UI_COLUMN (ui, .name = "no-design", .look = LOOK_PANEL, .grow = 1, .padding = {160, 0}, .justify = ALIGN_CENTRE) {
        UI_COLUMN (ui, .min_height = 170) {
            page_empty_note(ui, path != NULL ? ICON_WARNING : ICON_GEAR,
                            path != NULL ? _("This design cannot be read") : _("No designs of its own yet"),
                            path != NULL ? workshop->design_problem : _("It can build the stock ones all the same."));
        }
        UI_ROW (ui, .gap = 8, .justify = ALIGN_CENTRE) {
            ACTION_BUTTON(workshop, workshop_import, NULL, .name = "import", .text = _("Import"), .icon = ICON_LOAD);
            ACTION_BUTTON(workshop, workshop_new_design, NULL, .name = "new", .text = _("New design"),
                          .icon = ICON_PLUS, .look = path == NULL ? LOOK_PRIMARY : LOOK_BUTTON);
            if (path != NULL) {
                ACTION_BUTTON(workshop, workshop_open_as_text, path, .name = "text", .text = _("Edit as text"),
                              .icon = ICON_CODE, .look = LOOK_PRIMARY);
            }
        }
    }
}

void designer_build(Designer *designer) {
    Workshop *workshop = designer->workshop;
    if (workshop->sketch == NULL) {
        build_without_design(workshop);
        return;
    }
    designer->design = workshop->sketch->design;
    designer->rules = workshop->sketch->rules;
    take_shortcuts(designer);
    catalogue_panel_build(designer);
    assess(designer);
    parts_panel_build(designer);
    assess(designer);
    UI_COLUMN (designer->ui, .grow = 7, .min_width = 570, .gap = WORKSHOP_GAP) {
        picture_panel_build(designer);
        figures_panel_build(designer);
    }
    forget_assessment(designer);
    // A whole drag is one step to undo.
    if (designer->is_edited && (SDL_GetMouseState(NULL, NULL) & SDL_BUTTON_LMASK) == 0) {
        designer->is_edited = false;
        workshop_commit(workshop);
    }
    if (designer->is_edited) {
        ui_ask_for_pass(designer->ui);
    }
}
