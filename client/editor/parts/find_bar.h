// The bar that finds and replaces in the current document, and goes to a line.
#pragma once

#include "client/editor/pane/pane.h"
#include "client/editor/text/search.h"

typedef enum { FIND_SHUT, FIND_TEXT, FIND_AND_REPLACE, FIND_LINE } FindMode;

typedef struct {
    FindMode mode;
    bool wants_focus, has_focus;
    GString *wanted, *replacement, *line;
    SearchQuery query;
    GArray *matches; // of TextRange; NULL while they are not known
    char *trouble;   // with the pattern, or NULL
    const Pane *searched;
    unsigned searched_revision;
} FindBar;

void find_bar_init(FindBar *bar);
void find_bar_clear(FindBar *bar);

// A selection within one line becomes what is looked for.
void find_bar_show(FindBar *bar, const Pane *pane, FindMode mode);
// Selects the next match, or the one before, going round at the ends.
void find_bar_step(FindBar *bar, Pane *pane, bool backwards);
// For highlighting; NULL unless it is searching.
const GArray *find_bar_matches(FindBar *bar, const Pane *pane);

void find_bar_build(FindBar *bar, Pane *pane, Ui *ui);
