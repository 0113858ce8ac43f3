// Questions about supply lines that the player's controls ask of a view, and the words for their answers.
#pragma once

#include "client/screens/match/control/objects.h"

const SupplyRules *network_rules(const View *view);

// NULL while the colony has no site.
const StationRecord *network_capital(const View *view, int32_t colony);
// The rare deposit within that many metres of the point, or NULL.
const RareDepositRecord *rare_deposit_near(const View *view, WorldPoint point, double reach_m);

// The part of `needs` that the player lacks. Resources are those of the station's network; with NULL, of the capital's.
Needs needs_lacking(const View *view, Needs needs, const StationRecord *station);
static inline bool needs_any(Needs needs) {
    return needs.techs != 0 || needs.resources != 0;
}
// "Needs Boats, titanium". The caller frees it.
char *needs_text(Needs needs);

// The road that the button of that name lays, or ROAD_NONE.
RoadGrade road_of_button(const char *button);

// The player's own units can be, but for the base.
bool object_can_be_sold(const View *view, const ViewObject *object);

// How a site is joined to its capital.
typedef enum { LINK_CAPITAL, LINK_BY_ROAD, LINK_BY_SEA_OR_AIR, LINK_CUT, LINK_NEVER_MADE, LINK_NO_SITE } SiteLink;
SiteLink site_link_of(const View *view, const StationRecord *station);
const char *site_link_label(SiteLink link);

const char *resource_label(RareResource resource);
