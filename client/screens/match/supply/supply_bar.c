// The capital's resources, and the buttons for roads, the network and diplomacy; beneath them, the overlay's key.
#include "client/screens/match/control/request.h"
#include "client/screens/match/control/wording.h"
#include "client/screens/match/hud/parts.h"
#include "client/screens/match/supply/signs.h"
#include "client/screens/match/supply/supply.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { BUTTON_HEIGHT = 28 };

static size_t offers_waiting(const View *view) {
    size_t waiting = 0;
    size_t count = 0;
    const TreatyRecord *treaties = view_treaties(view, &count);
    for (size_t i = 0; i < count; i++)
        waiting += !treaties[i].in_force && treaties[i].proposer != view_match(view)->own_colony;
    return waiting;
}

static const ViewObject *nearest_grader(const Hud *hud) {
    const ViewObject *nearest = NULL;
    double least_m = INFINITY;
    size_t count = 0;
    const ViewObject *objects = view_objects(hud->view, &count);
    for (const ViewObject *object = objects; object != objects + count; object++) {
        const WorldPoint offset = offset_between(hud->view, hud->viewpoint.camera.centre, object_place(object));
        if (object_is_own(hud->view, object) && !object_has(object, OBJECT_CARRIED) &&
            (object_blocks(hud->view, object) & network_rules(hud->view)->duties[DUTY_GRADER]) &&
            hypot(offset.x, offset.y) < least_m) {
            least_m = hypot(offset.x, offset.y);
            nearest = object;
        }
    }
    return nearest;
}

static void begin_road(Hud *hud) {
    Controls *control = &hud->control;
    const ViewObject *grader = palette_find(&control->palette, "Road") ? NULL : nearest_grader(hud);
    if (grader) {
        pick_object(&control->selection, hud->view, grader, false);
        hud_follow_selection(hud);
    }
    const Button *button = palette_find(&control->palette, "Road");
    if (button)
        request_begin(control, button, false, NULL, false);
    else
        control_refuse(control, grader ? _("The module has no algorithm for this")
                                       : _("Build a Grader first: it is on the second page of the base's menu"));
}

static bool build_switch(Hud *hud, const char *name, const char *text, Icon icon, bool is_on, const char *tooltip) {
    return UI_BUTTON(hud->ui, .name = name, .text = text, .icon = icon, .look = LOOK_QUIET, .height = BUTTON_HEIGHT,
                     .active = is_on, .tooltip = tooltip);
}

static void build_buttons(Hud *hud) {
    Ui *ui = hud->ui;
    SupplyHud *supply = &hud->supply;
    const bool is_playing = !is_spectating(hud->view);
    const bool is_laying = road_of_button(hud->control.request.button) != ROAD_NONE;
    if (is_playing &&
        build_switch(hud, "road", stock_label("Road"), ICON_ROAD, is_laying, _("Lay a road with the nearest grader"))) {
        if (is_laying)
            hud_cancel(hud);
        else
            begin_road(hud);
    }
    supply->shows_network ^= build_switch(hud, "network", _("Network"), ICON_NETWORK, supply->shows_network,
                                          with_key(hud, _("Show the supply network"), KEY_NETWORK));
    supply->shows_diplomacy ^= build_switch(hud, "diplomacy", _("Diplomacy"), ICON_TREATY, supply->shows_diplomacy,
                                            with_key(hud, _("War, peace and treaties"), KEY_DIPLOMACY));
    if (is_playing && offers_waiting(hud->view) > 0) {
        UI_ROW (ui, .name = "offers")
            ui_chip(ui, ui_format(ui, "%zu", offers_waiting(hud->view)), COLOUR_WARNING);
    }
}

static void build_water_right(Ui *ui, const ColonyRecord *colony, TerrainKind water, Tech tech) {
    const bool is_open = (colony->water_rights >> water & 1) != 0;
    UI_ROW (ui, .name = TECH_NAMES[tech], .gap = 6,
            .tooltip = is_open ? tech_effect(tech)
                               : ui_format(ui, _("Closed to your supply until you research %s."), tech_label(tech))) {
        ui_icon(ui, is_open ? ICON_CHECK : ICON_LOCK, 12, is_open ? COLOUR_GOOD : COLOUR_FAINT);
        UI_LABEL(ui, tech_label(tech), .font = FONT_LABEL, .colour = is_open ? COLOUR_TEXT : COLOUR_FAINT);
    }
}

static void build_key(Hud *hud, const ColonyRecord *colony) {
    Ui *ui = hud->ui;
    UI_ROW (ui, .name = "key", .padding = {6, 4}, .gap = 20, .align = ALIGN_START) {
        for (SiteLink first = LINK_BY_ROAD; first <= LINK_CUT; first += 2) {
            UI_COLUMN (ui, .gap = 4) {
                for (SiteLink link = first; link < first + 2; link++) {
                    UI_ROW (ui, .gap = 6) {
                        UI_LEAF(ui, .width = 14, .height = 3, .fill = colour_of_link(link));
                        UI_LABEL(ui, site_link_label(link), .font = FONT_LABEL, .colour = COLOUR_DIM);
                    }
                }
            }
        }
        UI_COLUMN (ui, .gap = 4) {
            build_water_right(ui, colony, TERRAIN_SHALLOW_WATER, TECH_SHALLOW_WATER);
            build_water_right(ui, colony, TERRAIN_DEEP_WATER, TECH_DEEP_WATER);
        }
    }
}

void supply_bar_build(Hud *hud) {
    Ui *ui = hud->ui;
    const ColonyRecord *colony = hud_shown_colony(hud);
    if (!view_match(hud->view)->supply_lines || !colony)
        return;
    UI_COLUMN (ui, .name = "supply", .look = LOOK_CARD, .fill = colour_fade(COLOUR_PANEL, 0.92F), .border = COLOUR_LINE,
               .padding = {5, 4}, .gap = 4) {
        UI_ROW (ui, .gap = 2) {
            build_resource_icons(hud, network_capital(hud->view, (int32_t)colony->id));
            ui_spacer(ui);
            build_buttons(hud);
        }
        if (hud->supply.shows_network) {
            ui_divider(ui);
            build_key(hud, colony);
        }
    }
}
