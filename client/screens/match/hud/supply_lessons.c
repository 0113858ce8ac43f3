#include "client/screens/match/hud/supply_lessons.h"

#include "client/screens/match/control/network.h"
#include "client/ui/translate.h"

static bool has_unit_for(const View *view, Duty duty) {
    size_t count = 0;
    const ViewObject *objects = view_objects(view, &count);
    for (size_t i = 0; i < count; i++) {
        if (object_is_own(view, &objects[i]) && (object_blocks(view, &objects[i]) & network_rules(view)->duties[duty]))
            return true;
    }
    return false;
}

static const char *advice_on_sites(const Hud *hud) {
    const View *view = hud->view;
    size_t sites = 0;
    int32_t causes = 0;
    size_t count = 0;
    const StationRecord *stations = view_stations(view, &count);
    for (size_t i = 0; i < count; i++) {
        sites += stations[i].colony == view_match(view)->own_colony && (stations[i].flags & STATION_SITE);
        causes |= stations[i].causes;
    }
    if ((causes & CAUSE_NO_ROAD) && !has_unit_for(view, DUTY_GRADER))
        return _("A site is not joined to your capital. Build a Grader: it lays the road by itself.");
    if ((causes & CAUSE_NO_HARBOUR) && !has_unit_for(view, DUTY_HARBOUR))
        return _("To supply across water, research Boats and Shallows in a Laboratory, and stand a Harbour on each "
                 "shore.");
    if (sites == 1 && hud->supply.shows_network)
        return _("To claim more land, build a Depot and drive it there. It is on the second page of the base's menu.");
    return NULL;
}

const char *supply_lesson_text(const Hud *hud, bool has_begun) {
    if (!view_match(hud->view)->supply_lines)
        return NULL;
    if (palette_find(&hud->control.palette, "Road") && !hud->supply.has_aimed_road)
        return _("A grader joins your sites by itself. For a road of your own, click Road and drag across the ground.");
    if (has_begun && !hud->supply.has_seen_network)
        return _("Only sites that are joined share their metal. Click Network, at the top right, to see yours.");
    return advice_on_sites(hud);
}
