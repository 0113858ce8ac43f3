#include "client/screens/match/hud/command_button.h"

#include "client/screens/match/control/orders.h"
#include "client/screens/match/control/request.h"
#include "client/screens/match/control/wording.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"

enum { TALL_TILE = 54 };

UiResponse command_tile_open(Hud *hud, const CommandTile *tile) {
    Ui *ui = hud->ui;
    const float glow = 0.6F + 0.4F * (float)sin(hud->app->seconds * 5);
    const UiResponse response = ui_open(
        ui, &(UiBox){.name = tile->name,
                     .look = LOOK_BUTTON,
                     .fill = tile->is_hinted ? colour_mix(COLOUR_RAISED, COLOUR_WARNING, 0.2F * glow) : (Colour){0},
                     .border = tile->is_hinted ? colour_fade(COLOUR_WARNING, glow) : (Colour){0},
                     .width = tile->width,
                     .height = tile->height,
                     .padding = {1, tile->height >= TALL_TILE ? 3 : 1},
                     .align = ALIGN_CENTRE,
                     .justify = ALIGN_END,
                     .active = tile->active,
                     .disabled = tile->disabled});
    UI_ROW (ui, .anchor = ANCHOR_TOP_LEFT, .offset = {5, 2})
        UI_LABEL(ui, tile->key, .name = "key", .font = FONT_MONO_SMALL,
                 .colour = tile->disabled ? COLOUR_DISABLED : COLOUR_WARNING);
    return response;
}

static bool is_army_running(const Hud *hud, const Button *button) {
    const ColonyRecord *colony = view_colony(hud->view, view_match(hud->view)->own_colony);
    return algorithm_is_of_button(view_name(hud->view, colony->army.algorithm), button->name);
}

static bool is_dropped_down(const Hud *hud, const Button *button, bool for_army) {
    return hud->choices.is_for_army == for_army && g_strcmp0(hud->choices.button, button->name) == 0;
}

static void build_tooltip(Hud *hud, const Button *button, const ViewAlgorithm *usual) {
    Ui *ui = hud->ui;
    UI_TOOLTIP (ui) {
        UI_LABEL(ui, algorithm_text(ui, usual ? usual->name : button->name), .font = FONT_STRONG, .elides = true);
        if (button->refusal) {
            UI_LABEL(ui, _(button->refusal), .name = "reason", .font = FONT_LABEL, .colour = COLOUR_ERROR,
                     .wraps = true);
        } else if (usual) {
            if (usual->description[0] != '\0')
                UI_LABEL(ui, translate_if_any(usual->description), .font = FONT_LABEL, .wraps = true);
            UI_LABEL(ui, _("Right-click for its algorithms and their keys."), .font = FONT_SMALL,
                     .colour = COLOUR_FAINT, .wraps = true);
        }
    }
}

// A click on a button with several algorithms must leave the chance to choose, so one that would act at once does not.
static void respond(Hud *hud, const Button *button, bool for_army, const UiResponse *response) {
    if (!response->clicked && !response->right_clicked)
        return;
    const ViewAlgorithm *usual = order_default(&hud->control, button);
    const bool was_dropped_down = is_dropped_down(hud, button, for_army);
    hud_cancel(hud);
    if (was_dropped_down)
        return;
    if (response->clicked && (button->choices->len == 1 || usual->parameter_count > 0))
        request_begin(&hud->control, button, for_army, NULL, hud->held.shift);
    if (response->right_clicked || button->choices->len > 1)
        hud_open_choices(hud, button->name, for_army);
}

void command_button_build(Hud *hud, const Button *button, bool for_army, KeyAction key, Vec2 size) {
    Ui *ui = hud->ui;
    const bool is_disabled = button->refusal != NULL;
    const bool is_active = request_button(&hud->control) == button || is_dropped_down(hud, button, for_army) ||
                           (for_army && is_army_running(hud, button));
    const Colour ink = is_disabled ? COLOUR_DISABLED : is_active ? COLOUR_ACCENT : COLOUR_TEXT;
    const UiResponse response = command_tile_open(
        hud, &(CommandTile){button->name, key_text(hud, key), size.x, size.y, is_active, .disabled = is_disabled});
    const bool is_tall = size.y >= TALL_TILE;
    ui_icon(ui, icon_of_button(button->name), is_tall ? 22 : 15, ink);
    UI_LEAF(ui, .height = is_tall ? 5 : 1);
    UI_LABEL(ui, stock_label(button->name), .font = FONT_SMALL, .colour = ink,
             .elides = icon_of_button(button->name) == ICON_CODE);
    if (is_disabled || button->choices->len > 1) {
        UI_ROW (ui, .anchor = ANCHOR_TOP_RIGHT, .offset = {5, 5})
            ui_icon(ui, is_disabled ? ICON_LOCK : ICON_UP, 10, is_disabled || is_active ? ink : COLOUR_FAINT);
    }
    if (!is_active || for_army)
        build_tooltip(hud, button, order_default(&hud->control, button));
    ui_close(ui);
    respond(hud, button, for_army, &response);
}
