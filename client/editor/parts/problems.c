#include "client/editor/parts/problems.h"

#include "client/editor/pane/picture.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { ROW_HEIGHT = 24, SHOWN_ROWS = 4, BAR_BUTTON_HEIGHT = 26 };

bool problem_range(const Problem *problem, const Document *document, TextRange *range) {
    const TextBuffer *buffer = &document->pane.buffer;
    const int line = buffer_find_noted(buffer, problem->line - 1);
    if (line < 0 || !document_is(document, (CodeFile){.path = problem->path})) {
        return false;
    }
    const int end = problem->width > 0 ? problem->column - 1 + problem->width : INT_MAX;
    *range = (TextRange){buffer_place_at(buffer, line, problem->column - 1), buffer_place_at(buffer, line, end)};
    return true;
}

Colour problem_colour(const Problem *problem) {
    return problem->is_warning ? COLOUR_WARNING : COLOUR_ERROR;
}

GArray *problems_squiggles(const Desk *desk) {
    GArray *squiggles = g_array_new(false, false, sizeof(Squiggle));
    for (guint i = 0; i < desk->problems->len; i++) {
        const Problem *problem = desk->problems->pdata[i];
        Squiggle squiggle = {.message = problem->message, .is_warning = problem->is_warning};
        if (problem_range(problem, desk->current, &squiggle.range)) {
            g_array_append_val(squiggles, squiggle);
        }
    }
    return squiggles;
}

static void go_to(Desk *desk, const Problem *problem) {
    TextRange range;
    if (problem->path != NULL && problem_range(problem, desk_open(desk, (CodeFile){.path = problem->path}), &range)) {
        desk_show(desk, range.from);
        desk->current->pane.wants_focus = true;
    }
}

void problems_go_to_next(Desk *desk) {
    const GPtrArray *problems = desk->problems;
    guint next = 0;
    for (guint i = 0; i < problems->len; i++) {
        TextRange range;
        if (problem_range(problems->pdata[i], desk->current, &range) &&
            range.from == desk->current->pane.buffer.selection.caret) {
            next = (i + 1) % problems->len;
        }
    }
    if (problems->len > 0) {
        go_to(desk, problems->pdata[next]);
    }
}

static void build_problem(Desk *desk, Ui *ui, guint index) {
    const Problem *problem = desk->problems->pdata[index];
    const char *text =
        problem->help != NULL ? ui_format(ui, "%s\n%s", problem->message, problem->help) : problem->message;
    UI_ROW (ui, .name = ui_format(ui, "%u", index + 1), .look = LOOK_QUIET, .height = ROW_HEIGHT, .padding = {8, 0},
            .gap = 8, .tooltip = text) {
        if (ui_response(ui).clicked) {
            go_to(desk, problem);
        }
        ui_icon(ui, ICON_WARNING, 13, problem_colour(problem));
        UI_LABEL(ui, problem->message, .font = FONT_LABEL, .elides = true);
        UI_LABEL(ui, problem->help, .font = FONT_LABEL, .colour = COLOUR_FAINT, .grow = 1, .elides = true);
        if (problem->path != NULL) {
            UI_LABEL(ui, ui_format(ui, "%s:%d:%d", problem->path, problem->line, problem->column), .name = "place",
                     .font = FONT_MONO_SMALL, .colour = COLOUR_DIM, .elides = true);
        }
    }
}

void problems_build_list(Desk *desk, Ui *ui) {
    if (desk->problems->len == 0) {
        return;
    }
    ui_divider(ui);
    UI_COLUMN (ui, .name = "problems", .fill = COLOUR_PANEL, .padding = {4, 4}, .scrolls = true,
               .height = (float)(MIN(desk->problems->len, SHOWN_ROWS) * ROW_HEIGHT + 9)) {
        for (guint i = 0; i < desk->problems->len; i++) {
            build_problem(desk, ui, i);
        }
    }
}

// The caller adds its buttons, and closes it.
static void open_bar(Ui *ui, const char *name, const char *text, Colour colour) {
    ui_open(ui, &(UiBox){.name = name,
                         .row = true,
                         .min_height = 38,
                         .padding = {12, 6},
                         .gap = 8,
                         .fill = colour_mix(COLOUR_PANEL, colour, 0.14F)});
    ui_icon(ui, ICON_INFO, 15, colour);
    UI_LABEL(ui, text, .font = FONT_LABEL, .grow = 1, .wraps = true);
}

static void build_conflict(Document *document, Ui *ui) {
    open_bar(ui, "conflict", _("Another program has changed this file, and so have you."), COLOUR_WARNING);
    const bool is_readable = document->state == STORED_WELL;
    if (UI_BUTTON(ui, .name = "keep-mine", .text = _("Keep mine"), .height = BAR_BUTTON_HEIGHT,
                  .tooltip = is_readable ? _("Undo will show the other text.") : NULL)) {
        document_resolve(document, true);
    }
    if (is_readable && UI_BUTTON(ui, .name = "take-theirs", .text = _("Take theirs"), .height = BAR_BUTTON_HEIGHT,
                                 .tooltip = _("Undo will bring your text back."))) {
        document_resolve(document, false);
    }
    ui_close(ui);
}

static void build_file_bars(Desk *desk, Document *document, Ui *ui) {
    if (document->has_conflict) {
        build_conflict(document, ui);
    }
    if (document->state == STORED_UNREADABLE) {
        open_bar(ui, "unreadable", workspace_find(desk->workspace, document->path)->trouble, COLOUR_ERROR);
        ui_close(ui);
    } else if (document->state == STORED_MISSING) {
        open_bar(ui, "missing", _("This file is not in the colony's folder now."), COLOUR_WARNING);
        if (!document->is_locked &&
            UI_BUTTON(ui, .name = "put-back", .text = _("Put it back"), .height = BAR_BUTTON_HEIGHT)) {
            desk_save(desk, document, NULL);
        }
        ui_close(ui);
    }
}

void problems_build_bars(Desk *desk, Ui *ui) {
    if (desk->current != NULL) {
        build_file_bars(desk, desk->current, ui);
    }
    if (desk->notice != NULL) {
        open_bar(ui, "notice", desk->notice, desk->is_notice_bad ? COLOUR_ERROR : COLOUR_SHIELD);
        if (UI_BUTTON(ui, .name = "dismiss", .icon = ICON_CLOSE, .look = LOOK_QUIET, .height = BAR_BUTTON_HEIGHT)) {
            desk_notify(desk, NULL, false);
        }
        ui_close(ui);
    }
}
