// The list of completions under the caret. The analysis is asked once for each word; typing only narrows its answer.
#pragma once

#include "client/editor/desk/desk.h"

typedef struct {
    const Document *document; // NULL while the list is shut
    size_t word_start;
    unsigned revision; // of the text that it was narrowed for
    GPtrArray *all;    // of ScriptMeaning
    GPtrArray *fitting;
    int chosen, first_shown;
} Suggestions;

void suggestions_shut(Suggestions *list);

// Takes the pass's key if it is one of the list's. For before the pane has its turn.
void suggestions_take_key(Suggestions *list, Desk *desk, Ui *ui);
// Opens, narrows or shuts the list as the pass's typing calls for, and builds it, in the open pane.
void suggestions_build(Suggestions *list, Desk *desk, Ui *ui, const PaneInput *input);
