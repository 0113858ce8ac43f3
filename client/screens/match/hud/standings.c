// For a spectator: each colony's metal and units. A click goes to its base, and the eye takes on its fog.
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/screens/missions/party_name.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { FIGURE_WIDTH = 62, EYE_SIDE = 24 };

static void visit(Hud *hud, int32_t colony) {
    const ViewObject *home = home_unit(hud->view, colony);
    if (home) {
        pick_object(&hud->control.selection, hud->view, home, false);
        hud_look_at_selection(hud);
    }
}

static void build_colony(Hud *hud, int32_t index) {
    Ui *ui = hud->ui;
    const ViewParticipant *participant = &view_match(hud->view)->participants[index];
    const ColonyRecord *colony = view_colony(hud->view, index);
    UI_ROW (ui, .name = numbered(ui, "colony", (size_t)index), .look = LOOK_QUIET, .height = 30, .padding = {8, 0},
            .gap = 8) {
        const bool lends_eyes = view_eyes(hud->view) == index;
        if (build_icon_button(ui, "eyes", ICON_EYE, EYE_SIDE, lends_eyes, _("See only what this side sees")))
            view_set_eyes(hud->view, lends_eyes ? -1 : index);
        ui_team_mark(ui, participant->colour, 12);
        UI_LABEL(ui, participant_label(hud->view, participant), .font = FONT_CONTROL, .grow = 1, .elides = true);
        UI_LABEL(ui, amount_text(ui, colony ? colony->metal_t : 0), .font = FONT_MONO, .width = FIGURE_WIDTH,
                 .align = ALIGN_END);
        UI_LABEL(ui, amount_text(ui, colony ? colony->unit_count : 0), .font = FONT_MONO, .width = FIGURE_WIDTH,
                 .align = ALIGN_END);
        if (ui_response(ui).clicked)
            visit(hud, index);
    }
}

void standings_build(Hud *hud) {
    Ui *ui = hud->ui;
    UI_COLUMN (ui, .name = "standings", .look = LOOK_PANEL, .anchor = ANCHOR_BOTTOM_RIGHT,
               .offset = {HUD_MARGIN, HUD_MARGIN}, .width = PALETTE_WIDTH, .padding = {8, 10}, .gap = 4) {
        UI_ROW (ui, .padding = {8, 2}, .gap = 8) {
            UI_LABEL(ui, hud->pace.playback ? _("Replay") : _("Watching"), .font = FONT_HEADING, .grow = 1);
            UI_LABEL(ui, _("Metal"), .font = FONT_HEADING, .width = FIGURE_WIDTH, .align = ALIGN_END);
            UI_LABEL(ui, _("Units"), .font = FONT_HEADING, .width = FIGURE_WIDTH, .align = ALIGN_END);
        }
        UI_COLUMN (ui, .name = "list", .max_height = PALETTE_HEIGHT, .scrolls = true) {
            for (int32_t i = 0; i < view_match(hud->view)->participant_count; i++)
                build_colony(hud, i);
        }
    }
}
