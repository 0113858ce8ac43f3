#include "client/editor/code_view.h"

#include "client/editor/pane/keys.h"
#include "client/editor/pane/picture.h"

struct CodeView {
    Pane pane;
};

CodeView *code_view_new(void) {
    CodeView *view = g_new(CodeView, 1);
    pane_init(&view->pane, true);
    view->pane.buffer.is_read_only = true;
    return view;
}

void code_view_free(CodeView *view) {
    pane_clear(&view->pane);
    g_free(view);
}

void code_view_set_text(CodeView *view, const char *text) {
    TextBuffer *buffer = &view->pane.buffer;
    if (!g_str_equal(text, buffer->text->str)) {
        buffer_load(buffer, text, strlen(text));
        buffer_forget_history(buffer);
    }
}

void code_view_reveal(CodeView *view, int line) {
    pane_reveal(&view->pane, buffer_line_range(&view->pane.buffer, line - 1).from, REVEAL_CENTRED);
}

int code_view_build(CodeView *view, Ui *ui, const CodeViewOptions *options) {
    const UiBox box = pane_box(options->name);
    const PaneInput input = pane_open(&view->pane, ui, &box, false);
    pane_take_keys(&view->pane, ui, &input);
    pane_close(&view->pane, ui, &input, &(Decorations){.marks = options->marks, .mark_count = options->mark_count});
    return input.pressed_line;
}
