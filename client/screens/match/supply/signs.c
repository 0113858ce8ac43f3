#include "client/screens/match/supply/signs.h"

#include "client/render/shapes.h"
#include "client/render/terrain/crystals.h"
#include "client/screens/match/control/wording.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/overlays.h"
#include "client/ui/translate.h"

Colour colour_of_link(SiteLink link) {
    if (link == LINK_CAPITAL || link == LINK_BY_ROAD)
        return COLOUR_GOOD;
    if (link == LINK_BY_SEA_OR_AIR)
        return COLOUR_SHIELD;
    return link == LINK_CUT ? COLOUR_ERROR : COLOUR_WARNING;
}

Icon icon_of_link(SiteLink link) {
    static const Icon ICONS[] = {
        [LINK_CAPITAL] = ICON_STAR, [LINK_BY_ROAD] = ICON_ROAD,       [LINK_BY_SEA_OR_AIR] = ICON_WAVES,
        [LINK_CUT] = ICON_WARNING,  [LINK_NEVER_MADE] = ICON_WARNING, [LINK_NO_SITE] = ICON_WARNING,
    };
    return ICONS[link];
}

Icon icon_of_resource(RareResource resource) {
    static const Icon ICONS[RESOURCE_COUNT] = {
        [RESOURCE_TITANIUM] = ICON_GIRDER, [RESOURCE_QUARTZ] = ICON_CRYSTAL, [RESOURCE_URANIUM] = ICON_TREFOIL};
    return ICONS[resource];
}

const char *unit_title(const Hud *hud, uint32_t unit) {
    const ViewObject *object = view_object(hud->view, unit);
    return object ? ui_format(hud->ui, "%s %u", design_label(object_design(hud->view, object)), unit) : _("Unit");
}

void build_remark(Ui *ui, const char *text, Colour colour) {
    UI_LABEL(ui, text, .font = FONT_LABEL, .colour = colour, .wraps = true);
}

static const char *uses_of(const Hud *hud, RareResource resource) {
    const SupplyRules *rules = network_rules(hud->view);
    const char *uses = rules->roads[ROAD_RAILWAY].needs.resources >> resource & 1 ? _("railways") : "";
    for (BlockKind kind = 0; kind < BLOCK_KIND_COUNT; kind++) {
        if (rules->blocks[kind].needs.resources >> resource & 1)
            uses = ui_format(hud->ui, "%s%s%s", uses, uses[0] != '\0' ? ", " : "", block_label(kind));
    }
    return uses;
}

static bool is_exported(const View *view, int32_t colony, RareResource resource) {
    size_t count = 0;
    const TreatyRecord *treaties = view_treaties(view, &count);
    for (const TreatyRecord *treaty = treaties; treaty != treaties + count; treaty++) {
        if (treaty->in_force && treaty->giver == colony && treaty->resource == (int32_t)resource)
            return true;
    }
    return false;
}

static const char *origin_of(const Hud *hud, const StationRecord *station, RareResource resource) {
    const bool has_source = station && (station->sources >> resource & 1);
    if (station && (station->resources >> resource & 1))
        return has_source ? _("It comes from a deposit of this network.") : _("It comes by a treaty.");
    if (has_source && is_exported(hud->view, station->colony, resource))
        return _("All of it goes abroad, by a treaty.");
    return ui_format(hud->ui,
                     _("None here. Research %s, and lay a road from a site to a deposit in its territory; or get it by "
                       "a treaty."),
                     tech_label(network_rules(hud->view)->resource_techs[resource]));
}

void build_resource_icons(Hud *hud, const StationRecord *station) {
    Ui *ui = hud->ui;
    for (RareResource resource = 0; resource < RESOURCE_COUNT; resource++) {
        const bool is_had = station && (station->resources >> resource & 1);
        UI_ROW (ui, .name = RESOURCE_NAMES[resource], .value = is_had ? "present" : "absent", .clickable = true,
                .padding = {4, 2}) {
            ui_icon(ui, icon_of_resource(resource), 17, is_had ? resource_colour(resource) : COLOUR_DISABLED);
            UI_TOOLTIP (ui) {
                UI_LABEL(ui, resource_label(resource), .font = FONT_STRONG, .colour = resource_colour(resource));
                build_remark(ui, origin_of(hud, station, resource), COLOUR_TEXT);
                const char *uses = uses_of(hud, resource);
                if (uses[0] != '\0')
                    build_remark(ui, ui_format(ui, _("Needed for: %s."), uses), COLOUR_DIM);
            }
        }
    }
}

void draw_tag(Hud *hud, Vec2 centre, Icon icon, Colour colour, const char *title, const char *detail) {
    Ui *ui = hud->ui;
    const float scale = ui_scale(ui);
    const float title_width = title[0] != '\0' ? ui_text_width(ui, title, FONT_TAG) + 8 : 0;
    const float detail_width = detail[0] != '\0' ? ui_text_width(ui, detail, FONT_LABEL) + 8 : 0;
    Rect box = rect_around(centre, roundf((26 + title_width + detail_width) * scale), roundf(24 * scale));
    box.x = roundf(box.x);
    box.y = roundf(box.y);
    if (!rects_overlap(box, (Rect){0, 0, hud->app->size.x, hud->app->size.y}))
        return;
    const float middle = rect_centre(box).y;
    draw_label_plate(hud, box, colour);
    ui_draw_icon(ui, icon, (Vec2){box.x + 13 * scale, middle}, 14, colour);
    ui_draw_text(ui, title, FONT_TAG, (Vec2){box.x + 26 * scale, middle}, ALIGN_START, colour);
    ui_draw_text(ui, detail, FONT_LABEL, (Vec2){box.x + (26 + title_width) * scale, middle}, ALIGN_START, COLOUR_TEXT);
}

void draw_ground_line(Hud *hud, WorldPoint from, WorldPoint to, float width, float dash, Colour colour) {
    const Camera *camera = &hud->viewpoint.camera;
    const WorldPoint offset = offset_between(hud->view, from, to);
    const double start_m = camera_image_x(camera, from.x + offset.x / 2) - offset.x / 2;
    Vec2 first = camera_project(camera, (WorldPoint){start_m, from.y});
    Vec2 last = camera_project(camera, (WorldPoint){start_m + offset.x, to.y});
    const SDL_FRect window = {-width, -width, hud->app->size.x + 2 * width, hud->app->size.y + 2 * width};
    if (!SDL_IntersectFRectAndLine(&window, &first.x, &first.y, &last.x, &last.y))
        return;
    if (dash > 0)
        shape_dashed_line(hud->app->batch, first, last, width, dash, colour);
    else
        shape_line(hud->app->batch, first, last, width, colour);
}
