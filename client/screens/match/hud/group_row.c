// A chip for each control group and each formation, above the selection panel.
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { CHIP_HEIGHT = 32, GROUP_WIDTH = 80, NARROW_GROUP_WIDTH = 52, FORMATION_WIDTH = 132, GAP = 6 };

static void build_group(Hud *hud, size_t index, float width) {
    Ui *ui = hud->ui;
    Controls *control = &hud->control;
    const Selection *group = &control->groups[index];
    const ViewObject *leader = selection_leader(group);
    const bool is_selected = selection_equal(group, &control->selection);
    UI_ROW (ui, .name = numbered(ui, "group", index + 1), .value = ui_format(ui, "%zu", selection_count(group)),
            .look = LOOK_BUTTON, .active = is_selected, .min_width = width, .height = CHIP_HEIGHT, .padding = {6, 0},
            .gap = 4, .tooltip = _("Click to select, twice to look. Right-click to replace it with the selection.")) {
        ui_key_cap(ui, key_text(hud, (KeyAction)(KEY_GROUP_1 + index)), is_selected ? COLOUR_ACCENT : COLOUR_DIM);
        if (width >= GROUP_WIDTH)
            build_portrait(hud, object_design(hud->view, leader), leader->record.colony, 26);
        UI_LABEL(ui, ui_format(ui, "%zu", selection_count(group)), .font = FONT_STRONG, .grow = 1, .align = ALIGN_END);
        const UiResponse response = ui_response(ui);
        if (response.pressed)
            control_recall_group(control, index, hud->held.shift);
        if (response.double_clicked)
            hud_look_at_selection(hud);
        if (response.right_clicked)
            control_store_group(control, index, hud->held.shift);
    }
}

static void build_formation(Hud *hud, const FormationRecord *formation) {
    Ui *ui = hud->ui;
    const Palette *palette = &hud->control.palette;
    const bool is_selected = palette->parties->len == 1 && palette_party(palette, 0)->formation == formation->id;
    UI_ROW (ui, .name = numbered(ui, "formation", formation->id), .look = LOOK_BUTTON, .active = is_selected,
            .max_width = FORMATION_WIDTH, .height = CHIP_HEIGHT, .padding = {8, 0}, .gap = 6) {
        ui_icon(ui, ICON_FORM, 14, is_selected ? COLOUR_ACCENT : COLOUR_DIM);
        UI_LABEL(ui, view_name(hud->view, formation->running.module), .font = FONT_SMALL, .elides = true);
        UI_LABEL(ui, ui_format(ui, "%d", formation->member_count), .font = FONT_STRONG);
        if (ui_response(ui).pressed)
            pick_formation(&hud->control.selection, hud->view, formation->id, hud->held.shift);
        if (ui_response(ui).double_clicked)
            hud_look_at_selection(hud);
    }
}

// The first empty group, if the selection is worth making one of; else GROUP_COUNT.
static size_t group_on_offer(const Controls *control) {
    size_t offer = GROUP_COUNT;
    for (size_t i = GROUP_COUNT; i-- > 0;) {
        if (selection_equal(&control->groups[i], &control->selection) || control->selection.is_foreign)
            return GROUP_COUNT;
        offer = selection_count(&control->groups[i]) == 0 ? i : offer;
    }
    return selection_count(&control->selection) > 0 ? offer : GROUP_COUNT;
}

void group_row_build(Hud *hud, float width) {
    Ui *ui = hud->ui;
    Controls *control = &hud->control;
    float used = 0;
    for (size_t i = 0; i < GROUP_COUNT; i++)
        used += selection_count(&control->groups[i]) > 0 ? 1 : 0;
    const float room = width - CHIP_HEIGHT - GAP;
    const float group_width = used * (GROUP_WIDTH + GAP) <= room ? GROUP_WIDTH : NARROW_GROUP_WIDTH;
    size_t formation_count = 0;
    const FormationRecord *formations = view_formations(hud->view, &formation_count);
    const size_t fitting = (size_t)fmaxf(0, (room - used * (group_width + GAP)) / (FORMATION_WIDTH + GAP));

    UI_ROW (ui, .name = "groups", .width = width, .gap = GAP) {
        for (size_t i = 0; i < GROUP_COUNT; i++) {
            if (selection_count(&control->groups[i]) > 0)
                build_group(hud, i, group_width);
        }
        const size_t offer = group_on_offer(control);
        if (offer < GROUP_COUNT &&
            UI_BUTTON(ui, .name = "new", .icon = ICON_PLUS, .height = CHIP_HEIGHT, .colour = COLOUR_DIM,
                      .tooltip = ui_format(ui, _("Keep the selection as a control group (Ctrl+%s)"),
                                           key_text(hud, (KeyAction)(KEY_GROUP_1 + offer)))))
            control_store_group(control, offer, false);
        ui_spacer(ui);
        for (size_t i = formation_count - MIN(formation_count, fitting); i < formation_count; i++)
            build_formation(hud, &formations[i]);
    }
}
