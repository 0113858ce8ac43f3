#include "client/screens/arena/code_page.h"

#include "client/editor/code_view.h"
#include "client/screens/arena/logic/board.h"
#include "client/screens/arena/model/enlisting.h"
#include "client/screens/page.h"
#include "client/screens/workshop/store/colonies.h"
#include "client/screens/workshop/visit.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/script/chips/grid_source.h"

#include <SDL_clipboard.h>

enum { SIDE_WIDTH = 400 };

struct CodePage {
    App *app;
    const Hangar *hangar;
    CodeView *view;
    int32_t cell;        // whose lines are marked; or NO_CELL
    GPtrArray *colonies; // of ColonyEntry: the player's
};

CodePage *code_page_new(App *app, const Hangar *hangar) {
    g_autofree char *library = app_colonies_folder(app);
    const CodePage page = {app, hangar, code_view_new(), NO_CELL, colonies_list(library)};
    return g_memdup2(&page, sizeof page);
}

void code_page_free(CodePage *page) {
    g_ptr_array_unref(page->colonies);
    code_view_free(page->view);
    g_free(page);
}

static void build_board(CodePage *page, const Machine *machine, const GridSource *source) {
    Ui *ui = page->app->ui;
    UI_COLUMN (ui, .name = "board", .fill = COLOUR_WELL, .grow = 1, .clickable = true) {
        const UiResponse response = ui_response(ui);
        if (response.pressed) {
            page->cell = board_cell_at(ui, &machine->grid, response.place, response.pointer);
        }
        if (response.pressed && page->cell != NO_CELL && grid_source_line_of(source, page->cell) > 0) {
            code_view_reveal(page->view, grid_source_line_of(source, page->cell));
        }
        const Board board = {.grid = machine->grid, .selected = page->cell != NO_CELL ? cells_of(page->cell) : 0};
        board_annotate(ui, &machine->grid, response.place);
        UI_LEAF(ui, .anchor = ANCHOR_FILL, .paint = board_paint, .subject = ui_keep(ui, &board, sizeof board));
    }
}

// With a NULL folder, in a new colony.
static void enlist(const CodePage *page, const Machine *machine, const char *folder, EnlistedAs form) {
    g_autoptr(GError) error = NULL;
    g_autofree char *library = app_colonies_folder(page->app);
    g_autofree char *colony =
        folder != NULL ? g_strdup(folder) : enlisting_found_colony(library, machine->name, &error);
    g_autofree char *file = colony != NULL ? enlisting_add(colony, page->hangar->stock, machine, form, &error) : NULL;
    if (file != NULL) {
        app_open_workshop(page->app, colony, file);
    }
    app_check(page->app, error);
}

static void build_way_on(const CodePage *page, const Machine *machine, const UiOption *button, EnlistedAs form) {
    Ui *ui = page->app->ui;
    UI_ROW (ui, .name = button->name, .look = LOOK_BUTTON, .padding = {12, 8}, .gap = 12) {
        if (ui_response(ui).clicked) {
            ui_popup_show(ui);
        }
        ui_icon(ui, button->icon, 18, COLOUR_ACCENT);
        UI_COLUMN (ui, .grow = 1, .gap = 2) {
            UI_LABEL(ui, button->text, .font = FONT_STRONG);
            UI_LABEL(ui, button->detail, .font = FONT_LABEL, .colour = COLOUR_DIM, .wraps = true);
        }
        UI_POPUP (ui, ANCHOR_ABOVE) {
            if (page_menu_option(ui, &(UiOption){.name = "new", .text = _("In a new colony"), .icon = ICON_PLUS})) {
                enlist(page, machine, NULL, form);
            }
            for (unsigned i = 0; i < page->colonies->len; i++) {
                const ColonyEntry *colony = page->colonies->pdata[i];
                if (page_menu_option(ui, &(UiOption){.text = colony->name, .icon = ICON_FOLDER})) {
                    enlist(page, machine, colony->folder, form);
                }
            }
        }
    }
}

static void build_source(CodePage *page, const GridSource *source) {
    Ui *ui = page->app->ui;
    g_autoptr(GArray) marks = g_array_new(false, false, sizeof(CodeMark));
    for (unsigned i = 0; i < source->line_cells->len && page->cell != NO_CELL; i++) {
        if (g_array_index(source->line_cells, int32_t, i) == page->cell) {
            g_array_append_vals(marks, &(CodeMark){.line = (int)i + 1, .kind = MARK_CALLER}, 1);
        }
    }
    UI_ROW (ui, .gap = 8) {
        UI_LABEL(ui, _("The same logic in Mirror"), .font = FONT_HEADING, .grow = 1);
        if (UI_BUTTON(ui, .name = "copy", .text = _("Copy"), .icon = ICON_COPY, .look = LOOK_QUIET, .height = 26)) {
            SDL_SetClipboardText(source->text);
        }
    }
    code_view_set_text(page->view, source->text);
    const CodeViewOptions options = {"source", ui_keep(ui, marks->data, marks->len * sizeof(CodeMark)), marks->len};
    const int line = code_view_build(page->view, ui, &options);
    if (line > 0 && (unsigned)line <= source->line_cells->len) {
        page->cell = g_array_index(source->line_cells, int32_t, line - 1);
    }
}

void code_page_build(CodePage *page, const Machine *machine) {
    Ui *ui = page->app->ui;
    g_autofree char *module = machine_module_name(machine);
    g_auto(GridSource) source = grid_source_write(&machine->grid, module);
    UI_COLUMN (ui, .look = LOOK_PANEL, .width = SIDE_WIDTH, .padding = {14, 14}, .gap = 8) {
        page_heading(ui, _("Logic"), _("Click a chip to find its lines"));
        build_board(page, machine, &source);
        build_way_on(page, machine,
                     &(UiOption){.name = "carry-on",
                                 .text = _("Carry on in code"),
                                 .detail = _("A colony gets this source to edit, and a unit that runs it."),
                                 .icon = ICON_CODE},
                     ENLISTED_AS_SOURCE);
        build_way_on(page, machine,
                     &(UiOption){.name = "enlist",
                                 .text = _("Give the grid to a unit"),
                                 .detail = _("A colony gets these chips as a module, and a unit that runs them."),
                                 .icon = ICON_UNITS},
                     ENLISTED_AS_GRID);
    }
    UI_COLUMN (ui, .name = "code", .look = LOOK_PANEL, .grow = 1, .padding = {14, 10}, .gap = 6) {
        build_source(page, &source);
    }
}
