// Things that lie above the screen: popups, dialogs and rich tooltips.
#pragma once

#include "client/ui/ui.h"

// A popup belongs to the innermost open box, which needs a name. One is open at a time; Escape or a click outside it
// closes it.
//
//     UI_ROW(ui, .name = "attack", .look = LOOK_BUTTON) {
//         if (ui_response(ui).clicked) { ui_popup_show(ui); }
//         UI_POPUP(ui, ANCHOR_ABOVE) { if (ui_option(...)) { ui_popup_hide(ui); } }
//     }
void ui_popup_show(Ui *ui);
void ui_popup_hide(Ui *ui);
bool ui_popup_is_shown(const Ui *ui);
bool ui_popup_open(Ui *ui, Anchor side);
#define UI_POPUP(ui, side) UI_SCOPE(ui, ui_popup_open(ui, side), ui_close)

// The block runs once the pointer has rested on the innermost open box, which needs a name.
bool ui_tooltip_open(Ui *ui);
#define UI_TOOLTIP(ui) UI_SCOPE(ui, ui_tooltip_open(ui), ui_close)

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
