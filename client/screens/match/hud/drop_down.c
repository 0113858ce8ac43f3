// A button's algorithms. The mouse opens the list; a key acts at once, and leaves the battlefield clear.
#include "client/screens/match/control/orders.h"
#include "client/screens/match/control/request.h"
#include "client/screens/match/control/wording.h"
#include "client/screens/match/hud/dialogs.h"
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { LIST_WIDTH = 272, LIST_HEIGHT = 320 };

static void build_hotkey(Hud *hud, const ViewAlgorithm *algorithm) {
    Ui *ui = hud->ui;
    const KeyName key = key_chord_label(keys_of_algorithm(&hud->app->settings->keys, algorithm->name));
    UI_ROW (ui, .name = "hotkey", .look = LOOK_QUIET, .padding = {4, 4}, .tooltip = _("Give this algorithm a key")) {
        if (key.text[0] != '\0')
            ui_key_cap(ui, key.text, COLOUR_WARNING);
        else
            ui_icon(ui, ICON_KEYBOARD, 16, COLOUR_FAINT);
        if (ui_response(ui).clicked)
            dialog_show(hud, DIALOG_HOTKEY, algorithm->name);
    }
}

static bool build_choice(Hud *hud, const ViewAlgorithm *algorithm, bool is_chosen) {
    Ui *ui = hud->ui;
    bool is_clicked = false;
    UI_ROW (ui, .name = algorithm->name, .look = LOOK_QUIET, .active = is_chosen, .padding = {6, 5}, .gap = 8) {
        is_clicked = ui_response(ui).clicked;
        ui_icon(ui, ICON_CHECK, 13, colour_fade(COLOUR_ACCENT, is_chosen ? 1 : 0));
        UI_COLUMN (ui, .grow = 1, .gap = 1) {
            UI_LABEL(ui, algorithm_text(ui, algorithm->name), .font = FONT_STRONG,
                     .colour = is_chosen ? COLOUR_ACCENT : COLOUR_TEXT, .elides = true);
            if (algorithm->description[0] != '\0')
                UI_LABEL(ui, translate_if_any(algorithm->description), .font = FONT_SMALL, .colour = COLOUR_DIM,
                         .wraps = true);
        }
        build_hotkey(hud, algorithm);
    }
    return is_clicked;
}

void drop_down_build(Hud *hud) {
    Ui *ui = hud->ui;
    Controls *control = &hud->control;
    const bool for_army = hud->choices.is_for_army;
    const Palette *palette = for_army ? &control->army_palette : &control->palette;
    const Button *button = hud->choices.button ? palette_find(palette, hud->choices.button) : NULL;
    if (!button || button->refusal)
        return;
    const ViewAlgorithm *chosen =
        request_button(control) == button ? control->request.algorithm : order_default(control, button);
    const Vec2 offset = for_army ? (Vec2){BESIDE_ARMY_PALETTE, BELOW_TOP_BAR + 100}
                                 : (Vec2){HUD_MARGIN, HUD_MARGIN + PALETTE_HEIGHT + 8};
    UI_COLUMN (ui, .name = "choices", .look = LOOK_POPUP, .anchor = for_army ? ANCHOR_TOP_LEFT : ANCHOR_BOTTOM_RIGHT,
               .offset = offset, .width = LIST_WIDTH, .max_height = LIST_HEIGHT, .padding = {5, 5}, .gap = 2,
               .scrolls = true) {
        UI_ROW (ui, .padding = {7, 4})
            UI_LABEL(ui, stock_label(button->name), .font = FONT_HEADING, .elides = true);
        for (guint i = 0; i < button->choices->len; i++) {
            const ViewAlgorithm *choice = g_ptr_array_index(button->choices, i);
            if (build_choice(hud, choice, choice == chosen)) {
                hud_open_choices(hud, NULL, false);
                request_begin(control, button, for_army, choice, hud->held.shift);
            }
        }
    }
}
