// One text in Mirror, to read: colours, line numbers, marks, selection and copying. editor.h edits a colony's files.
#pragma once

#include "client/editor/marks.h"
#include "client/ui/ui.h"

typedef struct CodeView CodeView;

typedef struct {
    const char *name;
    const CodeMark *marks;
    size_t mark_count;
} CodeViewOptions;

CodeView *code_view_new(void);
void code_view_free(CodeView *view);

// Copies the text, which is UTF-8 with "\n" line ends. The same text again changes nothing, so every pass may set it.
void code_view_set_text(CodeView *view, const char *text);

// Scrolls to a line, from 1, unless it is in sight.
void code_view_reveal(CodeView *view, int line);

// A box that takes all spare room. Returns the line, from 1, that was clicked in this pass, or 0.
int code_view_build(CodeView *view, Ui *ui, const CodeViewOptions *options);
