// The army's algorithms, down the left edge, whatever is selected.
#include "client/screens/match/hud/command_button.h"
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"

enum { HEADING_HEIGHT = 20, PADDING = 6, GAP = 3, TALLEST_BUTTON = 61, ABOVE_MINIMAP = MINIMAP_PANEL_SIDE + 54 };

void army_palette_build(Hud *hud) {
    Ui *ui = hud->ui;
    Controls *control = &hud->control;
    const size_t count = control->army_palette.buttons->len;
    if (count == 0)
        return;
    const size_t pages = (count + ARMY_PAGE_SIZE - 1) / ARMY_PAGE_SIZE;
    control->army_page %= pages;
    const size_t first = control->army_page * ARMY_PAGE_SIZE;
    const float room = ui_size(ui).y - BELOW_TOP_BAR - ABOVE_MINIMAP - HEADING_HEIGHT - 2 * PADDING;
    const Vec2 size = {ARMY_PALETTE_WIDTH - 2 * PADDING,
                       fminf(TALLEST_BUTTON, floorf(room / (float)MIN(count, ARMY_PAGE_SIZE)) - GAP)};
    UI_COLUMN (ui, .name = "army", .look = LOOK_PANEL, .anchor = ANCHOR_TOP_LEFT, .offset = {HUD_MARGIN, BELOW_TOP_BAR},
               .padding = {PADDING, PADDING}, .gap = GAP) {
        UI_ROW (ui, .height = HEADING_HEIGHT, .justify = ALIGN_CENTRE) {
            UI_LABEL(ui, _("Army"), .font = FONT_HEADING);
            if (pages > 1 && build_icon_button(ui, "next-page", ICON_RIGHT, HEADING_HEIGHT, false, _("Next page")))
                control->army_page++;
        }
        for (size_t i = first; i < MIN(count, first + ARMY_PAGE_SIZE); i++)
            command_button_build(hud, palette_button(&control->army_palette, i), true,
                                 (KeyAction)(KEY_ARMY_1 + i - first), size);
    }
}
