#include "client/editor/parts/help.h"

#include "client/editor/pane/picture.h"
#include "client/editor/parts/problems.h"
#include "client/editor/text/motion.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

static const double rest_seconds = 0.4;

enum { WIDEST_HELP = 520, LONGEST_DOC_CHARACTERS = 600 };

void help_shut(Help *help) {
    g_clear_pointer(&help->meaning, script_meaning_free);
    *help = (Help){.pointer = help->pointer};
}

static void begin(Help *help, const Document *document, TextRange word, double seconds) {
    help_shut(help);
    *help = (Help){document, document->pane.buffer.revision, word, help->pointer, .since_seconds = seconds};
}

void help_show_at_caret(Help *help, const Desk *desk, const Ui *ui) {
    const TextBuffer *buffer = &desk->current->pane.buffer;
    begin(help, desk->current, motion_word_at(buffer, buffer->selection.caret), -INFINITY);
    help->pointer = ui_pointer(ui);
}

static ScriptMeaning *explain(Desk *desk, size_t place) {
    desk_share(desk);
    const Document *document = desk->current;
    return script_analysis_explain(workspace_analysis(desk->workspace),
                                   (ScriptPlace){document->path, document->is_stock, place});
}

void help_go_to_definition(Help *help, Desk *desk, const Ui *ui) {
    g_autoptr(ScriptMeaning) meaning = explain(desk, desk->current->pane.buffer.selection.caret);
    if (meaning != NULL && meaning->file != NULL) {
        desk_jump(desk, meaning);
    } else {
        help_show_at_caret(help, desk, ui);
    }
    desk->current->pane.wants_focus = true;
}

void help_build_doc(Ui *ui, const char *doc) {
    g_autofree char *start = g_utf8_substring(doc, 0, MIN(g_utf8_strlen(doc, -1), LONGEST_DOC_CHARACTERS));
    UI_LABEL(ui, start, .name = "doc", .font = FONT_LABEL, .colour = COLOUR_DIM, .wraps = true);
}

static void build_meaning(Ui *ui, const ScriptMeaning *meaning) {
    UI_LABEL(ui, meaning->signature, .name = "signature", .font = FONT_MONO, .colour = syntax_colour(SYNTAX_CALL),
             .wraps = true);
    if (*meaning->doc != '\0') {
        help_build_doc(ui, meaning->doc);
    }
    if (meaning->file != NULL) {
        UI_LABEL(ui, ui_format(ui, _("In %s. Ctrl+click or F12 goes there."), meaning->file), .font = FONT_SMALL,
                 .colour = COLOUR_FAINT, .wraps = true);
    }
}

// Or NULL.
static const Problem *problem_at(const Desk *desk, TextRange word) {
    for (guint i = 0; i < desk->problems->len; i++) {
        TextRange range;
        if (problem_range(desk->problems->pdata[i], desk->current, &range) && range.from < word.to &&
            word.from < range.to) {
            return desk->problems->pdata[i];
        }
    }
    return NULL;
}

static void build_card(const Help *help, const Desk *desk, Ui *ui) {
    const Problem *problem = problem_at(desk, help->word);
    if (problem == NULL && help->meaning == NULL) {
        return;
    }
    const Pane *pane = &desk->current->pane;
    pane_open_anchor(pane, ui, NULL, pane_rect_of(pane, help->word));
    UI_COLUMN (ui, .name = "help", .look = LOOK_POPUP, .border = COLOUR_LINE, .anchor = ANCHOR_ABOVE, .offset = {0, 2},
               .max_width = WIDEST_HELP, .padding = {10, 8}, .gap = 6) {
        if (problem != NULL) {
            UI_LABEL(ui, problem->message, .name = "problem", .colour = problem_colour(problem), .wraps = true);
        }
        if (problem != NULL && problem->help != NULL) {
            UI_LABEL(ui, problem->help, .font = FONT_LABEL, .colour = COLOUR_DIM, .wraps = true);
        }
        if (help->meaning != NULL) {
            build_meaning(ui, help->meaning);
        }
    }
    ui_close(ui);
}

static void follow_pointer(Help *help, const Document *document, Ui *ui, const PaneInput *input) {
    const Vec2 pointer = ui_pointer(ui);
    if (pointer.x == help->pointer.x && pointer.y == help->pointer.y) {
        return;
    }
    help->pointer = pointer;
    const bool rests = input->is_over_text && !input->area.pointer.held;
    const TextRange word = rests ? motion_word_at(&document->pane.buffer, input->pointed) : (TextRange){0};
    if (word.from != help->word.from || word.to != help->word.to) {
        begin(help, document, word, ui_seconds(ui));
    }
}

void help_build(Help *help, Desk *desk, Ui *ui, const PaneInput *input) {
    const Document *document = desk->current;
    const bool is_disturbed =
        input->area.pointer.pressed || input->area.pointer.right_clicked || input->area.wheel.y != 0;
    if (help->document != document || help->revision != document->pane.buffer.revision || is_disturbed) {
        help_shut(help);
    }
    follow_pointer(help, document, ui, input);
    if (help->word.to == help->word.from) {
        return;
    }
    if (ui_seconds(ui) < help->since_seconds + rest_seconds) {
        ui_ask_for_pass_at(ui, help->since_seconds + rest_seconds);
        return;
    }
    if (!help->is_asked && script_word_end(document->pane.buffer.text->str, help->word.from) > help->word.from) {
        help->meaning = explain(desk, help->word.from);
    }
    help->is_asked = true;
    build_card(help, desk, ui);
}
