#include "client/ui/popup.h"

#include "client/ui/tree.h"

void ui_popup_show(Ui *ui) {
    ui->popup = ui->open->id;
    ui->is_popup_built = true;
}

void ui_popup_hide(Ui *ui) {
    ui_focus_on(ui, ui->focus != 0 ? ui->popup : 0);
    ui->popup = 0;
}

bool ui_popup_open(Ui *ui, Anchor side) {
    if (ui->popup == 0 || ui->popup != ui->open->id) {
        return false;
    }
    ui->is_popup_built = true;
    ui_open(ui, &(UiBox){.name = "popup",
                         .look = LOOK_POPUP,
                         .anchor = side,
                         .offset = {4, 4},
                         .min_width = ui_response(ui).place.width / ui->scale,
                         .max_width = 520,
                         .max_height = 440,
                         .padding = {4, 4},
                         .gap = 2,
                         .scrolls = true});
    return true;
}
