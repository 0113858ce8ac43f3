// Lists that drop down, and the like.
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
bool ui_popup_open(Ui *ui, Anchor side);
#define UI_POPUP(ui, side) UI_SCOPE(ui, ui_popup_open(ui, side), ui_close)
