// Help on the name that the pointer rests on, or that the caret is in; and the way to its declaration.
#pragma once

#include "client/editor/desk/desk.h"

typedef struct {
    const Document *document;
    unsigned revision;
    TextRange word; // empty while there is none
    Vec2 pointer;
    double since_seconds;
    bool is_asked;
    ScriptMeaning *meaning; // or NULL
} Help;

void help_shut(Help *help);

// Shows it for the caret's word, until a key is pressed or the pointer moves.
void help_show_at_caret(Help *help, const Desk *desk, const Ui *ui);
// In the open pane.
void help_build(Help *help, Desk *desk, Ui *ui, const PaneInput *input);

// Of the caret's word. What is built in has none, and gets its help shown.
void help_go_to_definition(Help *help, Desk *desk, const Ui *ui);

void help_build_doc(Ui *ui, const char *doc);
