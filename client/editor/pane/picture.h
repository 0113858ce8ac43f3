// How a pane looks.
#pragma once

#include "client/editor/marks.h"
#include "client/editor/pane/pane.h"
#include "common/script/analysis/colours.h"

typedef struct {
    TextRange range; // on one line
    const char *message;
    bool is_warning;
} Squiggle;

// What is drawn with the text. It is copied.
typedef struct {
    const CodeMark *marks; // by the lines as they are now
    size_t mark_count;
    const Squiggle *squiggles;
    size_t squiggle_count;
    const GArray *matches; // of TextRange, in order; or NULL
    bool invites_breakpoints;
} Decorations;

// For pane_open.
UiBox pane_box(const char *name);
void pane_close(Pane *pane, Ui *ui, const PaneInput *input, const Decorations *decorations);

Colour syntax_colour(Syntax syntax);
