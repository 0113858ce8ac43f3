#include "client/screens/page.h"
#include "client/screens/workshop/controls.h"
#include "client/screens/workshop/pages.h"
#include "client/screens/workshop/prompts.h"
#include "client/screens/workshop/store/outline.h"
#include "client/screens/workshop/transfers.h"
#include "client/ui/translate.h"
#include "common/base/file.h"

enum { LIST_WIDTH = 280, MOST_NAMED = 8 };

static const char *modules_in(Ui *ui, const ProjectFile *file) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(file->outline->len, MOST_NAMED); i++) {
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", g_array_index(file->outline, Declaration, i).name);
    }
    return ui_format(ui, "%s", names->str);
}

static void build_source_row(Workshop *workshop, const ProjectFile *file, bool is_current) {
    Ui *ui = workshop->app->ui;
    const bool has_errors = file->problem != NULL || editor_error_count(workshop->editor, file->path) > 0;
    UI_ROW (ui, .name = file->path, .gap = 2) {
        UI_ROW (ui, .name = "open", .look = LOOK_QUIET, .grow = 1, .min_height = 44, .padding = {10, 4}, .gap = 10,
                .active = is_current, .tooltip = file->problem) {
            if (ui_response(ui).clicked) {
                workshop_ask(workshop, workshop_open_file, file->path);
            }
            ui_icon(ui, has_errors ? ICON_WARNING : ICON_CODE, 15, has_errors ? COLOUR_ERROR : COLOUR_ACCENT);
            UI_COLUMN (ui, .grow = 1, .gap = 1) {
                g_autofree char *shown = g_filename_display_name(file->path);
                UI_LABEL(ui, shown, .font = FONT_CONTROL, .elides = true,
                         .colour = workshop_is_unsaved(workshop, file->path) ? COLOUR_WARNING : COLOUR_TEXT);
                if (file->outline->len > 0) {
                    UI_LABEL(ui, modules_in(ui, file), .font = FONT_LABEL, .colour = COLOUR_FAINT, .elides = true);
                }
            }
        }
        file_menu_build(workshop, file->path, LOOK_QUIET);
    }
}

void source_rows_build(Workshop *workshop, const char *current_path) {
    const GPtrArray *files = workshop->project->files;
    for (unsigned i = 0; i < files->len; i++) {
        const ProjectFile *file = files->pdata[i];
        if (!project_is_design(file->path)) {
            build_source_row(workshop, file, g_strcmp0(file->path, current_path) == 0);
        }
    }
}

static void build_stock_files(const Workshop *workshop, const char *current_path) {
    const Bundle *files = workshop->stock->files;
    for (unsigned i = 0; i < files->files->len; i++) {
        const char *path = bundle_file(files, i)->path;
        if (file_has_extension(path, ".mir") &&
            ui_option(workshop->app->ui,
                      &(UiOption){.text = strchr(path, '/') + 1, .icon = ICON_LOCK, .icon_colour = COLOUR_DISABLED},
                      g_strcmp0(path, current_path) == 0)) {
            editor_open(workshop->editor, (CodeFile){path, true}, 0, 0);
        }
    }
}

void modules_page_build(Workshop *workshop) {
    Ui *ui = workshop->app->ui;
    const CodeFile current = editor_current_file(workshop->editor);
    UI_COLUMN (ui, .name = "files", .look = LOOK_PANEL, .width = LIST_WIDTH, .padding = {14, 14}, .gap = 10) {
        page_heading(ui, _("The colony's files"), NULL);
        UI_ROW (ui, .gap = 6) {
            ACTION_BUTTON(workshop, workshop_new_module, NULL, .name = "new", .text = _("New module"),
                          .icon = ICON_PLUS, .grow = 1);
            ACTION_BUTTON(workshop, workshop_import, NULL, .name = "import", .icon = ICON_LOAD, .tooltip = _("Import"));
        }
        UI_COLUMN (ui, .name = "list", .grow = 1, .gap = 2, .scrolls = true) {
            source_rows_build(workshop, current.is_stock ? NULL : current.path);
            UI_LEAF(ui, .height = 12);
            page_heading(ui, _("The stock library"), NULL);
            UI_COLUMN (ui, .name = "stock", .padding = {0, 4}) {
                build_stock_files(workshop, current.is_stock ? current.path : NULL);
            }
        }
    }
    UI_COLUMN (ui, .grow = 1) {
        editor_build(workshop->editor, ui, &(EditorOptions){.name = "editor"});
    }
}
