#include "client/screens/match/control/network.h"

#include "client/screens/match/control/wording.h"
#include "client/ui/translate.h"

const SupplyRules *network_rules(const View *view) {
    return &view_match(view)->rules.supply;
}

const StationRecord *network_capital(const View *view, int32_t colony) {
    size_t count = 0;
    const StationRecord *stations = view_stations(view, &count);
    for (size_t i = 0; i < count; i++) {
        if (stations[i].colony == colony && (stations[i].flags & STATION_CAPITAL))
            return &stations[i];
    }
    return NULL;
}

const RareDepositRecord *rare_deposit_near(const View *view, WorldPoint point, double reach_m) {
    size_t count = 0;
    const RareDepositRecord *deposits = view_rare_deposits(view, &count);
    for (size_t i = 0; i < count; i++) {
        const WorldPoint offset = offset_between(view, point, world_point_of(deposits[i].place));
        if (hypot(offset.x, offset.y) <= reach_m)
            return &deposits[i];
    }
    return NULL;
}

Needs needs_lacking(const View *view, Needs needs, const StationRecord *station) {
    const ViewMatch *match = view_match(view);
    const ColonyRecord *colony = match->supply_lines ? view_colony(view, match->own_colony) : NULL;
    if (!colony)
        return (Needs){0};
    const TechLevels levels = own_levels(view);
    station = station ? station : network_capital(view, match->own_colony);
    return (Needs){needs.techs & ~techs_known(&levels),
                   needs.resources & ~(station ? (ResourceSet)station->resources : 0)};
}

char *needs_text(Needs needs) {
    const char *names[TECH_COUNT + RESOURCE_COUNT + 1] = {0};
    size_t count = 0;
    for (Tech tech = 0; tech < TECH_COUNT; tech++) {
        if (needs.techs >> tech & 1)
            names[count++] = tech_label(tech);
    }
    for (RareResource resource = 0; resource < RESOURCE_COUNT; resource++) {
        if (needs.resources >> resource & 1)
            names[count++] = resource_label(resource);
    }
    g_autoptr(GString) list = g_string_new(names[0]);
    for (size_t i = 1; i < count; i++)
        g_string_append_printf(list, ", %s", names[i]);
    return g_strdup_printf(_("Needs: %s"), list->str);
}

RoadGrade road_of_button(const char *button) {
    if (g_strcmp0(button, "Road") == 0)
        return ROAD_PAVED;
    return g_strcmp0(button, "Railway") == 0 ? ROAD_RAILWAY : ROAD_NONE;
}

bool object_can_be_sold(const View *view, const ViewObject *object) {
    const Design *design = object_design(view, object);
    return view_match(view)->supply_lines && object_is_own(view, object) && design &&
           !g_str_equal(design->name, "Base");
}

SiteLink site_link_of(const View *view, const StationRecord *station) {
    const StationRecord *capital = network_capital(view, station->colony);
    if (station->site == 0 || !capital)
        return LINK_NO_SITE;
    if ((uint32_t)station->site == capital->id)
        return LINK_CAPITAL;
    if (station->connection == CONNECTION_WHOLE)
        return station->land_network == capital->land_network ? LINK_BY_ROAD : LINK_BY_SEA_OR_AIR;
    return station->connection == CONNECTION_CUT ? LINK_CUT : LINK_NEVER_MADE;
}

const char *site_link_label(SiteLink link) {
    static const char *const LABELS[] = {
        [LINK_CAPITAL] = N_("The capital"),         [LINK_BY_ROAD] = N_("By road"),
        [LINK_BY_SEA_OR_AIR] = N_("By sea or air"), [LINK_CUT] = N_("Route cut"),
        [LINK_NEVER_MADE] = N_("Not joined"),       [LINK_NO_SITE] = N_("No site near"),
    };
    return _(LABELS[link]);
}

const char *resource_label(RareResource resource) {
    static const char *const LABELS[RESOURCE_COUNT] = {
        [RESOURCE_TITANIUM] = N_("Titanium"), [RESOURCE_QUARTZ] = N_("Quartz"), [RESOURCE_URANIUM] = N_("Uranium")};
    return _(LABELS[resource]);
}
