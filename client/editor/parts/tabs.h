// The row of tabs, with the list of files to open and the question before unsaved text is closed.
#pragma once

#include "client/editor/desk/desk.h"

typedef struct {
    guint first; // of those that are shown
    GString *filter;
    bool wants_files;  // the list
    Document *closing; // that the question is about, or NULL
} Tabs;

void tabs_init(Tabs *tabs);
void tabs_clear(Tabs *tabs);

// Into an open row.
void tabs_build(Tabs *tabs, Desk *desk, Ui *ui);

void tabs_close(Tabs *tabs, Desk *desk, Document *document);
// To the next tab, or the one before.
void tabs_step(Desk *desk, bool backwards);

enum { TAB_HEIGHT = 35, TOOL_HEIGHT = 26 };
