#include "client/screens/match/control/wording.h"
#include "client/screens/page.h"
#include "client/screens/workshop/controls.h"
#include "client/screens/workshop/designer/part_wording.h"
#include "client/screens/workshop/pages.h"
#include "client/screens/workshop/prompts.h"
#include "client/screens/workshop/transfers.h"
#include "client/ui/field.h"
#include "client/ui/translate.h"
#include "common/base/ini_text.h"
#include "common/base/limits.h"
#include "common/rules/amounts.h"

#include <SDL_clipboard.h>

// A description in any script then fits a line of the manifest.
enum { LIST_WIDTH = 320, MODULES_WIDTH = 320, CARD_WIDTH = 180, DESCRIPTION_CHARACTERS = 240 };

static void switch_colony(Workshop *workshop, const char *folder) {
    if (workshop_may_let_go(workshop)) {
        workshop_open_colony(workshop, folder);
    }
}

static void build_own_colonies(Workshop *workshop) {
    for (unsigned i = 0; i < workshop->colonies->len; i++) {
        const ColonyEntry *entry = workshop->colonies->pdata[i];
        const bool is_open = workshop->project != NULL && g_str_equal(entry->folder, workshop->project->entry->folder);
        const UiOption option = {.name = strrchr(entry->folder, '/') + 1,
                                 .text = entry->name,
                                 .detail = entry->description[0] != '\0' ? entry->description : NULL,
                                 .icon = ICON_CPU,
                                 .icon_colour = COLOUR_ACCENT};
        if (ui_option(workshop->app->ui, &option, is_open) && !is_open) {
            workshop_ask(workshop, switch_colony, entry->folder);
        }
    }
}

static void build_list(Workshop *workshop) {
    Ui *ui = workshop->app->ui;
    page_heading(ui, _("Your colonies"), NULL);
    UI_ROW (ui, .gap = 6) {
        ACTION_BUTTON(workshop, workshop_new_colony, NULL, .name = "new", .text = _("New colony"), .icon = ICON_PLUS,
                      .grow = 1);
        ACTION_BUTTON(workshop, workshop_import, NULL, .name = "import", .text = _("Import"), .icon = ICON_LOAD);
    }
    UI_COLUMN (ui, .name = "list", .grow = 1, .gap = 2, .scrolls = true) {
        build_own_colonies(workshop);
        UI_LEAF(ui, .height = 12);
        page_heading(ui, _("Copy a stock colony"), NULL);
        UI_COLUMN (ui, .name = "stock", .padding = {0, 4}, .gap = 2) {
            for (unsigned i = 0; i < workshop->stock_colonies->len; i++) {
                const ColonyEntry *entry = workshop->stock_colonies->pdata[i];
                const UiOption option = {.text = entry->name,
                                         .detail = translate_if_any(entry->description),
                                         .icon = ICON_COPY,
                                         .icon_colour = COLOUR_ORE};
                if (ui_option(ui, &option, false)) {
                    workshop_ask(workshop, workshop_new_colony, entry->folder);
                }
            }
        }
    }
    ACTION_BUTTON(workshop, workshop_open_trash, NULL, .name = "open-trash", .text = _("Trash"), .icon = ICON_TRASH,
                  .look = LOOK_QUIET, .colour = COLOUR_DIM);
}

static void set_key(Workshop *workshop, const char *key, const char *value) {
    g_autoptr(GError) error = NULL;
    colony_set_key(workshop->project->entry->folder, key, value[0] != '\0' ? value : NULL, &error);
    app_check(workshop->app, error);
}

static void set_description(Workshop *workshop, const char *text) {
    set_key(workshop, "description", text);
}

static void set_army(Workshop *workshop, const char *module) {
    set_key(workshop, "army", module);
}

static void build_title(Workshop *workshop) {
    const ColonyEntry *entry = workshop->project->entry;
    const bool is_own = colonies_hold(workshop->library, entry->folder);
    UI_LABEL(workshop->app->ui, entry->name, .name = "title", .font = FONT_TITLE, .elides = true, .grow = 1);
    ACTION_BUTTON(workshop, workshop_rename_colony, NULL, .name = "rename", .text = _("Rename"), .icon = ICON_EDIT);
    ACTION_BUTTON(workshop, workshop_new_colony, entry->folder, .name = "copy", .text = _("Duplicate"),
                  .icon = ICON_COPY);
    ACTION_BUTTON(workshop, workshop_export, NULL, .name = "export", .text = _("Export"), .icon = ICON_UNLOAD);
    ACTION_BUTTON(workshop, workshop_delete, NULL, .name = "delete", .text = _("Delete"), .icon = ICON_TRASH,
                  .disabled = !is_own, .tooltip = is_own ? NULL : _("Its folder is not among your colonies."));
}

// Each key is written at once, so that nothing typed is lost.
static void build_description(Workshop *workshop, GString *description) {
    const UiFieldResponse field =
        UI_FIELD(workshop->app->ui, description, .name = "description", .grow = 1,
                 .placeholder = _("A line about it, for the lobby"), .max_characters = DESCRIPTION_CHARACTERS,
                 .invalid = !ini_text_can_hold(description->str));
    const char *text = page_trimmed(workshop->app->ui, description);
    if (field.changed && ini_text_can_hold(text)) {
        workshop_ask(workshop, set_description, text);
    }
    if (!field.focused) {
        g_string_assign(description, workshop->project->entry->description);
    }
}

static void build_settings(Workshop *workshop, GString *description) {
    Ui *ui = workshop->app->ui;
    const ColonyEntry *entry = workshop->project->entry;
    UI_ROW (ui, .gap = 12) {
        build_description(workshop, description);
        UI_ROW (ui, .name = "army", .gap = 10,
                .tooltip = _("If it has the algorithm Main, the colony can play alone.")) {
            UI_LABEL(ui, _("Army module"), .font = FONT_LABEL, .colour = COLOUR_DIM);
            const char *chosen = module_choice_build(workshop, SCRIPT_ROOT_ARMY,
                                                     entry->army[0] != '\0' ? entry->army : "Commander", NULL, 190);
            if (chosen != NULL) {
                workshop_ask(workshop, set_army, chosen);
            }
        }
    }
    UI_ROW (ui, .name = "folder", .look = LOOK_QUIET, .height = 24, .padding = {4, 0}, .gap = 8,
            .tooltip = _("Any editor can change the files here. Click to copy the path.")) {
        g_autofree char *shown = g_filename_display_name(entry->folder);
        if (ui_response(ui).clicked) {
            SDL_SetClipboardText(shown);
            workshop_announce(workshop, NULL, "%s", _("Copied"));
        }
        ui_icon(ui, ICON_FOLDER, 14, COLOUR_FAINT);
        UI_LABEL(ui, shown, .font = FONT_MONO, .colour = COLOUR_FAINT, .elides = true);
    }
}

static void build_design_card(Workshop *workshop, const ProjectFile *file) {
    Ui *ui = workshop->app->ui;
    const Design *design = file->design;
    g_autofree char *shown = g_filename_display_name(file->path);
    UI_COLUMN (ui, .name = file->path, .look = LOOK_BUTTON, .fill = COLOUR_CARD, .grow = 1, .padding = {10, 10},
               .gap = 3, .align = ALIGN_CENTRE, .border = colour_fade(COLOUR_ERROR, file->problem != NULL ? 1 : 0),
               .tooltip = file->problem) {
        if (ui_response(ui).clicked) {
            workshop_ask(workshop, workshop_open_file, file->path);
        }
        if (design != NULL) {
            const Exhibit exhibit = exhibit_of_design(design);
            gallery_build(workshop->gallery, ui, &exhibit, 124, LOOK_PLAIN);
        } else {
            UI_ROW (ui, .height = 124) {
                ui_icon(ui, ICON_WARNING, 36, COLOUR_ERROR);
            }
        }
        UI_LABEL(ui, design != NULL ? design->name : shown, .name = "name", .font = FONT_NAME, .elides = true);
        UI_LABEL(ui,
                 design != NULL ? ui_format(ui, "%s · %s", tonnes_text(ui, design_mass_g(design)), design->module)
                                : _("Cannot be read"),
                 .font = FONT_LABEL, .colour = COLOUR_DIM, .elides = true);
        UI_ROW (ui, .anchor = ANCHOR_TOP_RIGHT, .offset = {4, 4}) {
            file_menu_build(workshop, file->path, LOOK_QUIET);
        }
        if (workshop_is_unsaved(workshop, file->path)) {
            UI_ROW (ui, .anchor = ANCHOR_TOP_LEFT, .offset = {8, 8}) {
                ui_chip(ui, _("Draft"), COLOUR_WARNING);
            }
        }
    }
}

static void build_design_cards(Workshop *workshop) {
    Ui *ui = workshop->app->ui;
    const GPtrArray *files = workshop->project->files;
    g_autoptr(GPtrArray) designs = g_ptr_array_new();
    for (unsigned i = 0; i < files->len; i++) {
        const ProjectFile *file = files->pdata[i];
        if (project_is_design(file->path)) {
            g_ptr_array_add(designs, files->pdata[i]);
        }
    }
    const unsigned columns = (unsigned)fmaxf(1, (ui_size(ui).x - LIST_WIDTH - MODULES_WIDTH - 80) / CARD_WIDTH);
    for (unsigned first = 0; first < designs->len; first += columns) {
        UI_ROW (ui, .gap = 8, .align = ALIGN_STRETCH) {
            for (unsigned i = first; i < first + columns; i++) {
                if (i < designs->len) {
                    build_design_card(workshop, designs->pdata[i]);
                } else {
                    ui_spacer(ui);
                }
            }
        }
    }
    if (designs->len == 0) {
        page_empty_note(ui, ICON_GEAR, _("No designs of its own yet"), _("It can build the stock ones all the same."));
    }
}

static void build_contents(Workshop *workshop) {
    Ui *ui = workshop->app->ui;
    UI_COLUMN (ui, .name = "designs", .look = LOOK_PANEL, .grow = 1, .padding = {16, 12}, .gap = 10) {
        UI_ROW (ui, .gap = 6) {
            UI_LABEL(ui, _("Designs"), .font = FONT_HEADING, .grow = 1);
            ACTION_BUTTON(workshop, workshop_new_design, NULL, .name = "new", .text = _("New design"),
                          .icon = ICON_PLUS);
        }
        UI_COLUMN (ui, .name = "list", .grow = 1, .gap = 8, .scrolls = true) {
            build_design_cards(workshop);
        }
    }
    UI_COLUMN (ui, .name = "modules", .look = LOOK_PANEL, .width = MODULES_WIDTH, .padding = {16, 12}, .gap = 10) {
        UI_ROW (ui, .gap = 6) {
            UI_LABEL(ui, _("Modules"), .font = FONT_HEADING, .grow = 1);
            ACTION_BUTTON(workshop, workshop_new_module, NULL, .name = "new", .text = _("New module"),
                          .icon = ICON_PLUS);
        }
        UI_COLUMN (ui, .name = "list", .grow = 1, .gap = 2, .scrolls = true) {
            source_rows_build(workshop, NULL);
        }
    }
}

static void build_welcome(Workshop *workshop) {
    Ui *ui = workshop->app->ui;
    UI_COLUMN (ui, .name = "welcome", .look = LOOK_PANEL, .grow = 1, .gap = 12, .padding = {60, 0},
               .align = ALIGN_CENTRE, .justify = ALIGN_CENTRE) {
        UI_ROW (ui, .gap = 8) {
            for (unsigned i = 1; i < MIN(workshop->stock->designs->len, 6); i++) {
                const Exhibit exhibit = exhibit_of_design(workshop->stock->designs->pdata[i]);
                gallery_build(workshop->gallery, ui, &exhibit, 140, LOOK_PLAIN);
            }
        }
        UI_LABEL(ui, _("Design your own units, and teach them to think"), .font = FONT_TITLE, .align = ALIGN_CENTRE,
                 .wraps = true);
        UI_LABEL(ui,
                 _("A colony holds your designs and modules. Make one, copy a stock one, or drop one on the window."),
                 .colour = COLOUR_DIM, .align = ALIGN_CENTRE, .wraps = true);
        UI_LEAF(ui, .height = 8);
        ACTION_BUTTON(workshop, workshop_new_colony, NULL, .name = "new", .text = _("New colony"), .look = LOOK_PRIMARY,
                      .min_width = 200, .height = 44);
    }
}

void colonies_page_build(Workshop *workshop, GString *description) {
    Ui *ui = workshop->app->ui;
    UI_COLUMN (ui, .name = "colonies", .look = LOOK_PANEL, .width = LIST_WIDTH, .padding = {14, 14}, .gap = 10) {
        build_list(workshop);
    }
    if (workshop->project == NULL) {
        build_welcome(workshop);
        return;
    }
    UI_COLUMN (ui, .name = "colony", .grow = 1, .gap = WORKSHOP_GAP) {
        UI_COLUMN (ui, .look = LOOK_PANEL, .padding = {16, 14}, .gap = 10) {
            UI_ROW (ui, .gap = 6) {
                build_title(workshop);
            }
            build_settings(workshop, description);
        }
        UI_ROW (ui, .grow = 1, .gap = WORKSHOP_GAP, .align = ALIGN_STRETCH) {
            build_contents(workshop);
        }
    }
}
