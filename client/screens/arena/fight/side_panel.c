#include "client/screens/arena/fight/side_panel.h"

#include "client/screens/arena/logic/chip_words.h"
#include "client/screens/match/hud/parts.h"
#include "client/screens/page.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { MOST_PORTRAITS = 4, HEALTH_WIDTH = 96, ARMAMENT_SIDE = 26 };

const char *fighter_name(const Fight *fight, int32_t slot) {
    const ViewDesign *design = view_design(fight->view, fight->fighters[slot].object.design);
    return design != NULL ? design->design->name : fight_participant(fight, slot)->name;
}

static void build_fighter(Fight *fight, int32_t slot) {
    Ui *ui = fight->app->ui;
    const Fighter *fighter = &fight->fighters[slot];
    const ViewParticipant *participant = fight_participant(fight, slot);
    const bool is_roomy = fight->fighter_count <= MOST_PORTRAITS;
    UI_ROW (ui, .name = ui_format(ui, "fighter-%d", slot + 1), .look = LOOK_QUIET, .height = is_roomy ? 46 : 23,
            .padding = {4, 0}, .gap = 8, .active = slot == fight->watched) {
        fight->watched = ui_response(ui).clicked ? slot : fight->watched;
        if (is_roomy && fighter->is_seen) {
            const Layout *layout = wardrobe_machine_layout(fight->wardrobe, (PlatformType)fighter->machine.platform,
                                                           fighter->machine.weapons);
            portrait_build(ui, (Portrait){fight->wardrobe, layout, .colour = participant->team}, 40);
        }
        ui_team_mark(ui, participant->team, 10);
        UI_COLUMN (ui, .grow = 1) {
            UI_LABEL(ui, fighter_name(fight, slot), .font = is_roomy ? FONT_NAME : FONT_CONTROL,
                     .colour = fighter->is_alive ? COLOUR_TEXT : COLOUR_FAINT, .elides = true);
            if (is_roomy && participant->is_person) {
                UI_LABEL(ui, participant->name, .font = FONT_SMALL, .colour = COLOUR_FAINT, .elides = true);
            }
        }
        UI_BAR(ui, .share = fighter_health(fighter), .colour = colour_of_health(fighter_health(fighter)),
               .width = HEALTH_WIDTH, .height = 8, .segments = 10);
        UI_LABEL(ui,
                 ui_format(ui, "%d", fighter->is_alive ? (fighter->object.armour + GAUGE_UNIT - 1) / GAUGE_UNIT : 0),
                 .name = "health", .font = FONT_MONO, .width = 26, .align = ALIGN_END);
    }
}

static void build_roster(Fight *fight) {
    Ui *ui = fight->app->ui;
    UI_COLUMN (ui, .name = "roster", .gap = 1) {
        for (uint32_t team = 0, shown = 0; team < MAX_COLONIES; team++) {
            bool is_first = true;
            for (int32_t slot = 0; slot < fight->fighter_count; slot++) {
                if (fight_participant(fight, slot)->team != team) {
                    continue;
                }
                if (is_first && shown++ > 0) {
                    UI_COLUMN (ui, .padding = {0, 3}) {
                        ui_divider(ui);
                    }
                }
                is_first = false;
                build_fighter(fight, slot);
            }
        }
    }
}

static void build_stores(const Fight *fight, const Fighter *fighter) {
    Ui *ui = fight->app->ui;
    UI_ROW (ui, .name = "fuel", .gap = 8) {
        ui_icon(ui, ICON_FUEL, 13, COLOUR_WARNING);
        UI_LABEL(ui, _("Fuel"), .font = FONT_LABEL, .colour = COLOUR_DIM);
        UI_BAR(ui, .share = gauge_share(fighter->object.energy, fighter->object.greatest_energy),
               .colour = COLOUR_WARNING, .grow = 1, .height = 8, .segments = 10);
        UI_LABEL(ui, ui_format(ui, "%d", fighter->object.energy / GAUGE_UNIT), .font = FONT_MONO, .width = 30,
                 .align = ALIGN_END);
    }
    UI_ROW (ui, .name = "ammunition", .gap = 3, .tooltip = _("Ammunition left")) {
        for (int slot = 0; slot < WEAPON_SLOTS; slot++) {
            const int32_t left = fighter->machine.ammunition[slot];
            if (fighter->machine.weapons[slot] != WEAPON_NONE) {
                portrait_build(ui,
                               (Portrait){fight->wardrobe, .weapon = (WeaponType)fighter->machine.weapons[slot],
                                          .colour = fight_participant(fight, fight->watched)->team},
                               ARMAMENT_SIDE);
                UI_LABEL(ui, ui_format(ui, "%d", left), .font = FONT_MONO,
                         .colour = left > 0 ? COLOUR_TEXT : COLOUR_ERROR, .width = slot < MAIN_WEAPON_SLOTS ? 26 : 16);
            }
        }
    }
}

static void build_logic(Fight *fight, const Fighter *fighter) {
    Ui *ui = fight->app->ui;
    const ChipGrid *grid = &fighter->board.grid;
    if (grid->side == 0) {
        page_empty_note(ui, ICON_LOCK, _("Its logic is hidden"),
                        fight->pace.playback != NULL ? _("A replay shows nobody's chips.")
                                                     : _("Only a machine's owner sees its chips."));
        return;
    }
    const int32_t cell = fighter_cell(fighter);
    UI_ROW (ui, .gap = 8) {
        UI_LABEL(ui, _("Logic"), .font = FONT_HEADING);
        UI_LABEL(ui,
                 cell != NO_CELL && grid->chips[cell].kind != CHIP_EMPTY
                     ? ui_format(ui, "%s  %s", chip_grid_cell_name(grid, cell).text, chip_title(&grid->chips[cell]))
                     : "",
                 .name = "running", .font = FONT_LABEL, .colour = COLOUR_ACCENT, .grow = 1);
        UI_LABEL(ui, _("Fans"), .font = FONT_LABEL, .colour = COLOUR_DIM);
        ui_toggle(ui, "fans", &fight->shows_fans, false);
    }
    UI_LEAF(ui, .fill = COLOUR_WELL, .grow = 1, .paint = board_paint,
            .subject = ui_keep(ui, &fighter->board, sizeof fighter->board));
}

void fight_panel_build(Fight *fight) {
    Ui *ui = fight->app->ui;
    UI_COLUMN (ui, .name = "side", .look = LOOK_PANEL, .anchor = ANCHOR_BOTTOM_RIGHT,
               .offset = {FIGHT_MARGIN, FIGHT_MARGIN}, .width = FIGHT_PANEL_WIDTH,
               .height = ui_size(ui).y - FIGHT_BAR_HEIGHT - 2 * FIGHT_MARGIN, .padding = {12, 14}, .gap = 10) {
        build_roster(fight);
        ui_divider(ui);
        build_stores(fight, &fight->fighters[fight->watched]);
        ui_divider(ui);
        build_logic(fight, &fight->fighters[fight->watched]);
    }
}
