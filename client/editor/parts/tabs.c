#include "client/editor/parts/tabs.h"

#include "client/ui/field.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/base/file.h"

enum { WIDEST_TAB = 200, TAB_FRAME = 72, MOST_LISTED_FILES = 60 };

void tabs_init(Tabs *tabs) {
    *tabs = (Tabs){.filter = g_string_new(NULL)};
}

void tabs_clear(Tabs *tabs) {
    g_string_free(tabs->filter, true);
}

void tabs_close(Tabs *tabs, Desk *desk, Document *document) {
    if (document->is_unsaved) {
        tabs->closing = document;
    } else {
        desk_close(desk, document);
    }
}

static guint current_index(const Desk *desk) {
    guint index = 0;
    g_ptr_array_find(desk->documents, desk->current, &index);
    return index;
}

void tabs_step(Desk *desk, bool backwards) {
    const guint count = desk->documents->len;
    desk->current = desk->documents->pdata[(current_index(desk) + (backwards ? count - 1 : 1)) % count];
}

static const char *title_of(const Document *document) {
    const char *slash = strrchr(document->path, '/');
    return slash != NULL ? slash + 1 : document->path;
}

static float width_of(Ui *ui, const Document *document) {
    return fminf(WIDEST_TAB, ceilf(ui_text_width(ui, title_of(document), FONT_CONTROL)) + TAB_FRAME);
}

static Colour title_colour(const Desk *desk, const Document *document) {
    for (guint i = 0; i < desk->problems->len; i++) {
        const Problem *problem = desk->problems->pdata[i];
        if (!problem->is_warning && document_is(document, (CodeFile){.path = problem->path})) {
            return COLOUR_ERROR;
        }
    }
    return document == desk->current ? COLOUR_TEXT : COLOUR_DIM;
}

// Returns whether it is to be closed.
static bool build_tab(Desk *desk, Ui *ui, Document *document) {
    const bool is_current = document == desk->current;
    const UiResponse response = ui_open(
        ui, &(UiBox){.name = ui_format(ui, "%s%s", document->is_stock ? "stock:" : "", document->path),
                     .value = ui_format(ui, "%s%s", title_of(document), document->is_unsaved ? " *" : ""),
                     .row = true,
                     .width = width_of(ui, document),
                     .padding = {9, 0},
                     .gap = 7,
                     .fill = is_current ? COLOUR_WELL : COLOUR_PANEL,
                     .clickable = true,
                     .tooltip = document->is_stock ? ui_format(ui, _("Stock: %s"), document->path) : document->path});
    if (is_current) {
        UI_LEAF(ui, .name = "front", .anchor = ANCHOR_TOP, .width = width_of(ui, document), .height = 2,
                .fill = COLOUR_ACCENT);
    }
    if (document->is_unsaved) {
        UI_LABEL(ui, "●", .font = FONT_SMALL, .colour = COLOUR_WARNING, .width = 15, .align = ALIGN_CENTRE);
    } else {
        ui_icon(ui, document->is_locked ? ICON_LOCK : ICON_CODE, 15, is_current ? COLOUR_ACCENT : COLOUR_FAINT);
    }
    UI_LABEL(ui, title_of(document), .font = FONT_CONTROL, .colour = title_colour(desk, document), .grow = 1,
             .elides = true);
    const bool closes =
        UI_BUTTON(ui, .name = "close", .icon = ICON_CLOSE, .look = LOOK_QUIET, .height = 18, .colour = COLOUR_FAINT);
    ui_close(ui);
    if (response.pressed) {
        desk->current = document;
        document->pane.wants_focus = true;
    }
    return closes;
}

// One past the last tab that fits after `first`.
static guint end_of_shown(const Desk *desk, Ui *ui, guint first, float room) {
    guint end = first;
    while (end < desk->documents->len && ((room -= width_of(ui, desk->documents->pdata[end])) >= 0 || end == first)) {
        end++;
    }
    return end;
}

static void build_row(Tabs *tabs, Desk *desk, Ui *ui) {
    const Rect place = ui_open(ui, &(UiBox){.name = "tabs", .grow = 1, .height = TAB_HEIGHT}).place;
    const float room = place.width / ui_scale(ui);
    const guint count = desk->documents->len;
    tabs->first = MIN(tabs->first, current_index(desk));
    while (count > 0 && end_of_shown(desk, ui, tabs->first, room) <= current_index(desk)) {
        tabs->first++;
    }
    while (tabs->first > 0 && end_of_shown(desk, ui, tabs->first - 1, room) == count) {
        tabs->first--;
    }
    Document *closed = NULL;
    // Out of the flow, so that the tabs never push for more room than there is.
    UI_ROW (ui, .anchor = ANCHOR_TOP_LEFT, .height = TAB_HEIGHT, .align = ALIGN_STRETCH) {
        for (guint i = tabs->first, end = end_of_shown(desk, ui, i, room); i < end; i++) {
            closed = build_tab(desk, ui, desk->documents->pdata[i]) ? desk->documents->pdata[i] : closed;
        }
    }
    ui_close(ui);
    if (closed != NULL) {
        tabs_close(tabs, desk, closed);
    }
}

static void add_if_matching(GArray *files, CodeFile file, const char *filter) {
    g_autofree char *folded = files->len < MOST_LISTED_FILES ? g_utf8_casefold(file.path, -1) : NULL;
    if (folded != NULL && strstr(folded, filter) != NULL) {
        g_array_append_val(files, file);
    }
}

// Of CodeFile: the colony's, then the library's.
static GArray *matching_files(const Desk *desk, const char *filter) {
    g_autofree char *folded = g_utf8_casefold(filter, -1);
    GArray *files = g_array_new(false, false, sizeof(CodeFile));
    g_autoptr(GPtrArray) own = workspace_sources(desk->workspace);
    for (guint i = 0; i < own->len; i++) {
        const char *path = ((const WorkspaceFile *)own->pdata[i])->path;
        if (g_utf8_validate(path, -1, NULL)) {
            add_if_matching(files, (CodeFile){.path = path}, folded);
        }
    }
    const Bundle *stock = workspace_stock(desk->workspace)->files;
    for (guint i = 0; i < stock->files->len; i++) {
        if (file_has_extension(bundle_file(stock, i)->path, ".mir")) {
            add_if_matching(files, (CodeFile){bundle_file(stock, i)->path, true}, folded);
        }
    }
    return files;
}

static void build_file_list(Tabs *tabs, Desk *desk, Ui *ui) {
    const UiFieldResponse field =
        UI_FIELD(ui, tabs->filter, .name = "filter", .placeholder = _("Part of a file's name"), .width = 340,
                 .takes_focus = true);
    g_autoptr(GArray) files = matching_files(desk, tabs->filter->str);
    const CodeFile *chosen = field.submitted && files->len > 0 ? &g_array_index(files, CodeFile, 0) : NULL;
    for (guint i = 0; i < files->len; i++) {
        const CodeFile *file = &g_array_index(files, CodeFile, i);
        const UiOption option = {.name = ui_format(ui, "%s%s", file->is_stock ? "stock:" : "", file->path),
                                 .text = file->path,
                                 .icon = file->is_stock ? ICON_LOCK : ICON_CODE};
        chosen = ui_option(ui, &option, desk->current != NULL && document_is(desk->current, *file)) ? file : chosen;
    }
    if (chosen != NULL) {
        ui_popup_hide(ui);
        desk_open(desk, *chosen)->pane.wants_focus = true;
    }
}

static void build_files_button(Tabs *tabs, Desk *desk, Ui *ui) {
    UI_ROW (ui, .name = "files", .look = LOOK_QUIET, .width = TOOL_HEIGHT, .height = TOOL_HEIGHT,
            .justify = ALIGN_CENTRE, .tooltip = _("Open a file (Ctrl+P)")) {
        if (ui_response(ui).clicked || tabs->wants_files) {
            tabs->wants_files = false;
            g_string_truncate(tabs->filter, 0);
            ui_popup_show(ui);
        }
        ui_icon(ui, ICON_FOLDER, 15, COLOUR_DIM);
        UI_POPUP (ui, ANCHOR_BELOW) {
            build_file_list(tabs, desk, ui);
        }
    }
}

static void build_question(Tabs *tabs, Desk *desk, Ui *ui) {
    Document *document = tabs->closing;
    UI_DIALOG (ui, "unsaved", _("Save your changes?"), 520) {
        UI_LABEL(ui, ui_format(ui, _("%s has changes that are not saved."), document->path), .colour = COLOUR_DIM,
                 .wraps = true);
        UI_ROW (ui, .gap = 8) {
            const bool discards =
                UI_BUTTON(ui, .name = "discard", .text = _("Discard them"), .height = TALL_CONTROL_HEIGHT);
            ui_spacer(ui);
            const Answer answer = ui_answers(ui, _("Save"), _("Cancel"), true);
            if (discards || (answer == ANSWER_YES && desk_save(desk, document, NULL))) {
                desk_close(desk, document);
            }
            tabs->closing = discards || answer != ANSWER_NONE ? NULL : document;
        }
    }
}

void tabs_build(Tabs *tabs, Desk *desk, Ui *ui) {
    build_row(tabs, desk, ui);
    build_files_button(tabs, desk, ui);
    if (tabs->closing != NULL && g_ptr_array_find(desk->documents, tabs->closing, NULL)) {
        build_question(tabs, desk, ui);
    } else {
        tabs->closing = NULL;
    }
}
