// Things that lie above the screen: popups, and dialogs.
#pragma once

#include "client/ui/popup.h"

// A panel in the middle of a dimmed window, which has all input for as long as it is built. `width` is in points.
// Close it on ui_take_key(ui, SDL_SCANCODE_ESCAPE).
bool ui_dialog_open(Ui *ui, const char *name, const char *title, float width);
void ui_dialog_close(Ui *ui);
#define UI_DIALOG(ui, name, title, width) UI_SCOPE(ui, ui_dialog_open(ui, name, title, width), ui_dialog_close)

typedef enum { ANSWER_NONE, ANSWER_YES, ANSWER_NO } Answer;

// A dialog's buttons, named "yes" and "no". `no` may be NULL. Enter answers yes, and Escape no.
Answer ui_answers(Ui *ui, const char *yes, const char *no, bool allows_yes);

// A whole dialog: a text and those buttons.
Answer ui_question(Ui *ui, const char *name, const char *title, const char *text, const char *yes, const char *no);
