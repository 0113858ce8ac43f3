// Which sites are joined to which, over the battlefield. Its lines are straight, since a client is never told the way
// that a route takes, nor where one is blocked.
#include "client/render/terrain/crystals.h"
#include "client/screens/match/control/wording.h"
#include "client/screens/match/hud/parts.h"
#include "client/screens/match/supply/signs.h"
#include "client/screens/match/supply/supply.h"
#include "client/ui/translate.h"

#define LEAST_WORDY_ZOOM 1.5 // pixels for a metre; further out, tags would cover each other

enum { STUB_M = 24, DASH = 9 };

static bool is_shown(const Hud *hud) {
    return view_match(hud->view)->supply_lines &&
           (hud->supply.shows_network || road_of_button(hud->control.request.button) != ROAD_NONE);
}

// Of another player's sites, only the places are known.
static bool is_told_of(const View *view, const StationRecord *station) {
    return (station->flags & STATION_STANDING) &&
           (is_spectating(view) || station->colony == view_match(view)->own_colony);
}

// Each site hangs from the nearest that is older: on its own roads if there is one, and else in its network.
static const StationRecord *parent_of(const View *view, const StationRecord *site) {
    const bool heads_its_roads = (uint32_t)site->land_network == site->id;
    const StationRecord *nearest = NULL;
    double least_m = INFINITY;
    size_t count = 0;
    const StationRecord *stations = view_stations(view, &count);
    for (const StationRecord *other = stations; other != stations + count; other++) {
        const bool is_elder = heads_its_roads ? other->land_network < site->land_network
                                              : other->land_network == site->land_network && other->id < site->id;
        if (!(other->flags & STATION_SITE) || other->network != site->network || !is_elder)
            continue;
        const WorldPoint offset = offset_between(view, world_point_of(site->place), world_point_of(other->place));
        if (hypot(offset.x, offset.y) < least_m) {
            least_m = hypot(offset.x, offset.y);
            nearest = other;
        }
    }
    return nearest;
}

// A short line toward the capital, of the same length whatever is in the way.
static void draw_stub(Hud *hud, const StationRecord *site, Colour colour) {
    const StationRecord *capital = network_capital(hud->view, site->colony);
    if (!capital || capital == site)
        return;
    const WorldPoint from = world_point_of(site->place);
    const WorldPoint offset = offset_between(hud->view, from, world_point_of(capital->place));
    const double share = MIN(0.5, STUB_M / MAX(1, hypot(offset.x, offset.y)));
    draw_ground_line(hud, from, (WorldPoint){from.x + offset.x * share, from.y + offset.y * share}, 3, DASH / 2.0F,
                     colour);
}

static void draw_link(Hud *hud, const StationRecord *station) {
    const WorldPoint place = world_point_of(station->place);
    const StationRecord *site = view_station(hud->view, (uint32_t)station->site);
    if (!site)
        return;
    const SiteLink link = site_link_of(hud->view, station);
    const StationRecord *parent = site == station ? parent_of(hud->view, site) : NULL;
    if (site != station) {
        draw_ground_line(hud, place, world_point_of(site->place), 1.5F, 3, colour_fade(COLOUR_TEXT, 0.6F));
    } else if (!parent) {
        draw_stub(hud, site, colour_of_link(link));
    } else {
        const bool is_by_road = parent->land_network == site->land_network;
        const SiteLink kind = is_by_road ? LINK_BY_ROAD : LINK_BY_SEA_OR_AIR;
        draw_ground_line(hud, place, world_point_of(parent->place), 3, is_by_road ? 0 : DASH,
                         colour_fade(colour_of_link(link < LINK_CUT ? kind : link), 0.85F));
    }
}

void network_overlay_draw_lines(Hud *hud) {
    if (!is_shown(hud))
        return;
    scene_stress_network(hud->scene);
    size_t count = 0;
    const StationRecord *stations = view_stations(hud->view, &count);
    for (size_t i = 0; i < count && hud->supply.shows_network; i++) {
        if (is_told_of(hud->view, &stations[i]))
            draw_link(hud, &stations[i]);
    }
}

static Vec2 above(const Hud *hud, Point place, double radius_m) {
    const Camera *camera = &hud->viewpoint.camera;
    const Vec2 centre = camera_to_screen(camera, world_point_of(place));
    return (Vec2){centre.x, centre.y - (float)(radius_m * camera->pixels_per_metre) - 28 * ui_scale(hud->ui)};
}

// Trouble shows with the overlay off too.
static void draw_station_tag(Hud *hud, const StationRecord *station, bool is_wordy) {
    Ui *ui = hud->ui;
    const SiteLink link = site_link_of(hud->view, station);
    const bool is_site = (station->flags & STATION_SITE) != 0;
    const ViewObject *unit = view_object(hud->view, station->id);
    if (!unit || (!is_site && link != LINK_NO_SITE) || (link < LINK_CUT && !is_shown(hud)))
        return;
    const bool tells_stock = is_wordy && is_shown(hud) && (uint32_t)station->network == station->id;
    draw_tag(hud, above(hud, station->place, 1.32 * unit->record.radius / METRE), icon_of_link(link),
             colour_of_link(link), is_wordy ? site_link_label(link) : "",
             tells_stock ? ui_format(ui, _("%s t"), amount_text(ui, station->metal_t)) : "");
}

// What the deposit gives, or else the next step toward that.
static const char *deposit_state(const Hud *hud, const RareDepositRecord *deposit) {
    if (!(deposit->flags & RARE_CLAIMED))
        return deposit->flags & RARE_AT_SEA ? _("at sea: a site near it gains concentrate") : _("needs a site near it");
    if (deposit->flags & RARE_AT_SEA)
        return _("at sea: it gives concentrate");
    if (deposit->flags & RARE_COUNTS)
        return _("supplies its site");
    if (!(deposit->flags & RARE_JOINED))
        return _("needs a road to its site");
    return ui_format(hud->ui, _("needs research: %s"),
                     tech_label(network_rules(hud->view)->resource_techs[deposit->resource]));
}

void network_overlay_draw_tags(Hud *hud) {
    const bool is_wordy = hud->viewpoint.camera.pixels_per_metre >= LEAST_WORDY_ZOOM;
    size_t count = 0;
    const StationRecord *stations = view_stations(hud->view, &count);
    for (size_t i = 0; i < count; i++) {
        if (is_told_of(hud->view, &stations[i]))
            draw_station_tag(hud, &stations[i], is_wordy);
    }
    const double reach_m = CRYSTALS_RADIUS_M + 6 / hud->viewpoint.camera.pixels_per_metre;
    const RareDepositRecord *pointed =
        ui_has_pointer(hud->ui) ? NULL : rare_deposit_near(hud->view, hud->pointed.point, reach_m);
    const RareDepositRecord *deposits = view_rare_deposits(hud->view, &count);
    for (const RareDepositRecord *deposit = deposits; deposit != deposits + count; deposit++) {
        const RareResource resource = (RareResource)deposit->resource;
        const bool tells_state = deposit == pointed || (deposit->flags & RARE_CLAIMED);
        if (deposit == pointed || (is_shown(hud) && is_wordy))
            draw_tag(hud, above(hud, deposit->place, CRYSTALS_RADIUS_M / 2), icon_of_resource(resource),
                     resource_colour(resource), resource_label(resource),
                     tells_state ? deposit_state(hud, deposit) : "");
    }
}
