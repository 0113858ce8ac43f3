// The toolkit as its owner runs it: feed it events (input.h), build a pass between ui_begin and ui_end, and draw the
// last pass (paint.h).
#pragma once

#include "client/ui/ui.h"

// `is_listing` says whether anyone will read the listing (listing.h).
Ui *ui_new(Batch *batch, bool is_listing);
void ui_free(Ui *ui);

// The window's size is in pixels. A percentage of 0 follows its height; any is lowered until the least size fits.
float ui_scale_for(Vec2 window, int percent);

// Opens a column of that name, which fills the window.
void ui_begin(Ui *ui, const char *name, Vec2 window, float scale, double seconds);

// Returns whether another pass would look different although no event has come: the pointer is over something new,
// or a tooltip is waiting.
bool ui_end(Ui *ui);

// Whether this pass is for a click on a control.
bool ui_has_click(const Ui *ui);

// The earliest time that the last pass gave to ui_ask_for_pass_at; infinite if it gave none.
double ui_pass_due_seconds(const Ui *ui);
