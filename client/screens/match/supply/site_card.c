// What the network gives the selected site, or the plant that one serves. Each part explains itself on hover.
#include "client/screens/match/control/wording.h"
#include "client/screens/match/hud/dialogs.h"
#include "client/screens/match/hud/parts.h"
#include "client/screens/match/supply/signs.h"
#include "client/screens/match/supply/supply.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { VALUE_HEIGHT = 22 };

// What is sure comes first. None says where, since the player may not know that.
static const struct {
    int32_t flag;
    const char *label, *remedy;
} CAUSES[] = {
    {CAUSE_NO_HARBOUR, N_("no harbour"), N_("A route by sea needs a working harbour at each end.")},
    {CAUSE_HARBOUR_IDLE, N_("an idle harbour"), N_("A harbour, here or at the capital, is not working.")},
    {CAUSE_NO_WATER_RIGHTS, N_("closed water"), N_("Shallow and deep water each need their technology.")},
    {CAUSE_NO_ROAD, N_("no road"), N_("A route by land needs an unbroken road. A grader lays it.")},
    {CAUSE_UNEXPLORED_WATER, N_("unexplored water"), N_("Supply crosses only water that you have explored.")},
    {CAUSE_BLOCKADE, N_("a blockade"),
     N_("An enemy unit anywhere on the route blocks it, even unseen. Send a patrol.")},
    {CAUSE_ENEMY_TERRITORY, N_("enemy territory"), N_("No route passes through an enemy's territory.")},
};

static void open_cell(Ui *ui, const char *name, const char *caption) {
    ui_open(ui, &(UiBox){.name = name, .clickable = true, .grow = 1, .gap = 1});
    UI_LABEL(ui, caption, .font = FONT_SMALL, .colour = COLOUR_FAINT);
}

static void build_value(Ui *ui, Icon icon, Colour colour, const char *text) {
    UI_ROW (ui, .height = VALUE_HEIGHT, .gap = 6) {
        ui_icon(ui, icon, 15, colour);
        UI_LABEL(ui, text, .name = "value", .font = FONT_STRONG, .colour = colour);
    }
}

static void explain_link(Hud *hud, const StationRecord *station, SiteLink link) {
    static const char *const MEANINGS[] = {
        [LINK_CAPITAL] = N_("Your oldest site is the capital. Sites that are joined to it share their stock."),
        [LINK_BY_ROAD] = N_("Roads join it to the capital, so they share their stock."),
        [LINK_BY_SEA_OR_AIR] = N_("Harbours or airfields join it to the capital, so they share their stock."),
        [LINK_CUT] = N_("Its route to the capital has been cut, so it lives on its own stock."),
        [LINK_NEVER_MADE] = N_("No route joins it to the capital, so it lives on its own stock."),
        [LINK_NO_SITE] = N_("It shares nothing until it stands in the territory of a site. A Depot makes one."),
    };
    Ui *ui = hud->ui;
    if (station->site != 0 && (uint32_t)station->site != station->id)
        build_remark(ui, ui_format(ui, _("Its site is %s."), unit_title(hud, (uint32_t)station->site)), COLOUR_TEXT);
    build_remark(ui, _(MEANINGS[link]), COLOUR_TEXT);
    for (size_t i = 0; i < G_N_ELEMENTS(CAUSES); i++) {
        if (station->causes & CAUSES[i].flag)
            build_remark(ui, ui_format(ui, "• %s", _(CAUSES[i].remedy)), COLOUR_DIM);
    }
}

static void build_link(Hud *hud, const StationRecord *station, SiteLink link) {
    Ui *ui = hud->ui;
    open_cell(ui, "link", _("Link to the capital"));
    build_value(ui, icon_of_link(link), colour_of_link(link),
                link == LINK_CAPITAL && !(station->flags & STATION_CAPITAL) ? _("In its territory")
                                                                            : site_link_label(link));
    UI_TOOLTIP (ui)
        explain_link(hud, station, link);
    ui_close(ui);
}

static void build_stock(Hud *hud, const StationRecord *station) {
    Ui *ui = hud->ui;
    open_cell(ui, "stock", _("Metal"));
    build_value(ui, ICON_METAL, COLOUR_TEXT, ui_format(ui, _("%s t"), amount_text(ui, station->metal_t)));
    UI_TOOLTIP (ui) {
        build_remark(ui,
                     ui_format(ui, _("Its network holds %s t of metal and %s t of concentrate."),
                               amount_text(ui, station->metal_t), amount_text(ui, station->concentrate_t)),
                     COLOUR_TEXT);
        build_remark(ui, _("Factories and refineries draw only on their own network."), COLOUR_DIM);
    }
    ui_close(ui);
}

static const struct {
    const char *label, *meaning;
} SERVICES[] = {
    [SERVICE_ABSENT] = {NC_("service", "None"), N_("Build one, and stand it in this site's territory.")},
    [SERVICE_OBSOLETE] = {NC_("service", "Obsolete"), N_("A newer technology has made it useless.")},
    [SERVICE_MOVING] = {NC_("service", "Moving"), N_("It works only while it stands still.")},
    [SERVICE_NO_SITE] = {NC_("service", "No site"), N_("It works only in the territory of one of your sites.")},
    [SERVICE_INLAND] = {NC_("service", "Inland"), N_("It works only on the coast.")},
    [SERVICE_UNPOWERED] = {NC_("service", "No power"), N_("It is switched off, or lacks the energy for its upkeep.")},
    [SERVICE_WORKING] = {NC_("service", "Working"), N_("It is working.")},
};

static Colour colour_of_service(int32_t service) {
    if (service == SERVICE_ABSENT)
        return COLOUR_FAINT;
    return service == SERVICE_WORKING ? COLOUR_GOOD : COLOUR_WARNING;
}

static void build_harbour(Hud *hud, const StationRecord *station) {
    Ui *ui = hud->ui;
    open_cell(ui, "harbour", stock_label("Harbour"));
    build_value(ui, ICON_HOLD, colour_of_service(station->harbour),
                g_dpgettext2(NULL, "service", SERVICES[station->harbour].label));
    UI_TOOLTIP (ui) {
        build_remark(ui,
                     _("Two working harbours join their roads across the water, and each raises its site's yield "
                       "from the sea."),
                     COLOUR_TEXT);
        build_remark(ui, _(SERVICES[station->harbour].meaning), colour_of_service(station->harbour));
        if (station->sea_yield > 0)
            build_remark(ui,
                         ui_format(ui, _("The sea gives this site %.0f t of concentrate a minute."),
                                   (double)station->sea_yield / GAUGE_UNIT),
                         COLOUR_DIM);
    }
    ui_close(ui);
}

static void build_lesser_service(Ui *ui, const char *design, Icon icon, int32_t service, const char *purpose) {
    if (service == SERVICE_ABSENT)
        return;
    UI_ROW (ui, .name = design, .clickable = true, .padding = {2, 8}) {
        ui_icon(ui, icon, 18, colour_of_service(service));
        UI_TOOLTIP (ui) {
            UI_LABEL(ui, stock_label(design), .font = FONT_STRONG);
            build_remark(ui, purpose, COLOUR_TEXT);
            build_remark(ui, _(SERVICES[service].meaning), colour_of_service(service));
        }
    }
}

static void build_sale(Hud *hud, const StationRecord *station) {
    const ViewObject *harbour = view_object(hud->view, (uint32_t)station->harbour_unit);
    if (harbour && object_can_be_sold(hud->view, harbour) &&
        build_icon_button(hud->ui, "sell-harbour", ICON_SELL, 30, false, _("Sell the harbour"))) {
        hud->supply.unit_for_sale = harbour->record.id;
        dialog_show(hud, DIALOG_SELL, "");
    }
}

static void build_causes(Ui *ui, const StationRecord *station, SiteLink link) {
    const char *list = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(CAUSES); i++) {
        if (station->causes & CAUSES[i].flag)
            list = list ? ui_format(ui, "%s, %s", list, _(CAUSES[i].label)) : _(CAUSES[i].label);
    }
    if (list)
        UI_LABEL(ui, ui_format(ui, _("The cause could be: %s."), list), .name = "causes", .font = FONT_LABEL,
                 .colour = colour_of_link(link), .wraps = true);
}

void site_card_build(Hud *hud, float width) {
    Ui *ui = hud->ui;
    const ViewObject *leader = selection_leader(&hud->control.selection);
    const StationRecord *station = leader ? view_station(hud->view, leader->record.id) : NULL;
    if (!station || !(object_is_own(hud->view, leader) || is_spectating(hud->view)))
        return;
    const SiteLink link = site_link_of(hud->view, station);
    UI_COLUMN (ui, .name = "site", .look = LOOK_CARD, .fill = COLOUR_PANEL,
               .border = link == LINK_CUT ? COLOUR_ERROR : COLOUR_LINE, .width = width, .padding = {14, 7}, .gap = 4) {
        UI_ROW (ui, .gap = 12) {
            build_link(hud, station, link);
            ui_divider(ui);
            build_stock(hud, station);
            ui_divider(ui);
            UI_COLUMN (ui, .name = "resources", .grow = 1, .gap = 1) {
                UI_LABEL(ui, _("Resources"), .font = FONT_SMALL, .colour = COLOUR_FAINT);
                UI_ROW (ui, .height = VALUE_HEIGHT)
                    build_resource_icons(hud, station);
            }
            ui_divider(ui);
            build_harbour(hud, station);
            build_sale(hud, station);
            build_lesser_service(ui, "Airfield", ICON_AIRCRAFT, station->airfield,
                                 _("Working airfields join their sites by air."));
            build_lesser_service(ui, "Beacon", ICON_LIGHTHOUSE, station->beacon, _("Opens shallow water to supply."));
        }
        build_causes(ui, station, link);
    }
}
