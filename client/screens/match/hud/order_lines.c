#include "client/screens/match/hud/order_lines.h"

#include "client/render/shapes.h"
#include "client/screens/match/hud/parts.h"

enum { DASH = 7, MOST_SEPARATE_UNITS = 8, MOST_LEGS = 256 };
static const float BEACON_S = 5;

static Vec2 on_screen(const Hud *hud, WorldPoint point) {
    return camera_to_screen(&hud->viewpoint.camera, point);
}

static Vec2 target_on_screen(const Hud *hud, Target target) {
    const ViewObject *object = view_object(hud->view, target.object);
    return on_screen(hud, object ? object_place(object) : target.point);
}

// A line across a large sector is millions of dashes long, so only the part in the window is drawn.
static void draw_leg(const Hud *hud, Vec2 from, Vec2 to, Colour colour) {
    const SDL_FRect window = {0, 0, hud->app->size.x, hud->app->size.y};
    if (SDL_IntersectFRectAndLine(&window, &to.x, &to.y, &from.x, &from.y))
        shape_dashed_line(hud->app->batch, to, from, 1.5F, DASH, colour);
}

static Vec2 waypoint_on_screen(const Hud *hud, const WaypointRecord *waypoint) {
    return target_on_screen(hud, (Target){world_point_of(waypoint->point), (uint32_t)waypoint->target});
}

// The selected unit at which the waypoint's queue begins, or NULL.
static const ViewObject *owner_of(const Hud *hud, const WaypointRecord *waypoint) {
    const Controls *control = &hud->control;
    uint32_t unit = (uint32_t)waypoint->unit;
    for (guint i = 0; unit == 0 && i < control->palette.parties->len; i++) {
        const Party *party = palette_party(&control->palette, i);
        if (party->formation == (uint32_t)waypoint->formation)
            unit = g_array_index(party->units, uint32_t, 0);
    }
    return selection_has(&control->selection, unit) ? view_object(hud->view, unit) : NULL;
}

static bool continues(const WaypointRecord *earlier, const WaypointRecord *waypoint) {
    return earlier->unit == waypoint->unit && earlier->formation == waypoint->formation;
}

// One leg of a queue, or of many that lead to one place.
typedef struct {
    Vec2 from, to;
    int32_t algorithm;
    bool is_later;
} Leg;

static float leg_length(const Leg *leg) {
    return hypotf(leg->to.x - leg->from.x, leg->to.y - leg->from.y);
}

// A crowd gets one line to each place, from the unit that is nearest to it.
static void add_leg(Leg legs[MOST_LEGS], size_t *count, Leg leg, bool may_join) {
    for (Leg *other = legs; may_join && other != legs + *count; other++) {
        if (other->to.x == leg.to.x && other->to.y == leg.to.y && other->is_later == leg.is_later) {
            if (leg_length(&leg) < leg_length(other))
                *other = leg;
            return;
        }
    }
    if (*count < MOST_LEGS)
        legs[(*count)++] = leg;
}

static void draw_queues(const Hud *hud) {
    Batch *batch = hud->app->batch;
    const bool is_crowd = selection_count(&hud->control.selection) > MOST_SEPARATE_UNITS;
    Leg legs[MOST_LEGS];
    size_t leg_count = 0;
    size_t count = 0;
    const WaypointRecord *waypoints = view_waypoints(hud->view, &count);
    for (size_t i = 0; i < count; i++) {
        const ViewObject *owner = owner_of(hud, &waypoints[i]);
        if (!owner)
            continue;
        const bool is_later = i > 0 && continues(&waypoints[i - 1], &waypoints[i]);
        const Vec2 from = is_later ? waypoint_on_screen(hud, &waypoints[i - 1]) : on_screen(hud, object_place(owner));
        add_leg(legs, &leg_count, (Leg){from, waypoint_on_screen(hud, &waypoints[i]), waypoints[i].algorithm, is_later},
                is_crowd);
    }
    for (const Leg *leg = legs; leg != legs + leg_count; leg++) {
        const Colour colour = colour_of_order(button_kind_of(view_name(hud->view, leg->algorithm)));
        draw_leg(hud, leg->from, leg->to, colour_fade(colour, is_crowd ? 0.8F : 0.45F));
        shape_disc(batch, leg->to, 5 * ui_scale(hud->ui), COLOUR_INK);
        shape_disc(batch, leg->to, 3.5F * ui_scale(hud->ui), colour);
    }
}

static void draw_flag(const Hud *hud, Vec2 foot, Colour colour) {
    const float scale = ui_scale(hud->ui);
    ui_draw_icon(hud->ui, ICON_FLAG, (Vec2){foot.x + 7 * scale, foot.y - 9 * scale}, 22, COLOUR_INK);
    ui_draw_icon(hud->ui, ICON_FLAG, (Vec2){foot.x + 6 * scale, foot.y - 10 * scale}, 22, colour);
}

static void draw_rally_points(const Hud *hud) {
    const Selection *selection = &hud->control.selection;
    for (size_t i = 0; i < selection_count(selection); i++) {
        const ViewObject *unit = selection_object(selection, i);
        if (object_has(unit, OBJECT_HAS_RALLY)) {
            const Vec2 rally = on_screen(hud, world_point_of(unit->record.rally));
            draw_leg(hud, on_screen(hud, object_place(unit)), rally, colour_fade(COLOUR_WARNING, 0.6F));
            draw_flag(hud, rally, COLOUR_WARNING);
        }
    }
}

static void draw_mark(const Hud *hud, const OrderMark *mark) {
    Batch *batch = hud->app->batch;
    const float scale = ui_scale(hud->ui);
    const float left = 1 - mark->age_s / ORDER_MARK_SECONDS;
    const Colour colour = colour_fade(colour_of_order(mark->kind), fminf(1, 2 * left));
    const Vec2 centre = target_on_screen(hud, mark->target);
    const ViewObject *object = view_object(hud->view, mark->target.object);
    const float least = object ? (float)(object->record.radius * hud->viewpoint.camera.pixels_per_metre / METRE) : 0;
    const float radius = least * 1.3F + (5 + 20 * left * left * left) * scale;
    for (int quarter = 0; quarter < 4; quarter++) {
        const float angle = (float)(quarter * G_PI_2);
        shape_arc(batch, centre, radius, angle + 0.25F, angle + 1.32F, 2.2F * scale, colour);
    }
}

static void draw_beacons(const Hud *hud) {
    for (const Alert *alert = hud->alerts.list; alert != hud->alerts.list + hud->alerts.count; alert++) {
        if (alert->tone != ALERT_BEACON || alert->age_s > BEACON_S)
            continue;
        const float phase = fmodf(alert->age_s, 1);
        const Vec2 centre = on_screen(hud, alert->place);
        shape_ring(hud->app->batch, centre, 60 * phase * ui_scale(hud->ui), 2, colour_fade(COLOUR_WARNING, 1 - phase));
        draw_flag(hud, centre, COLOUR_WARNING);
    }
}

void order_lines_draw(Hud *hud) {
    draw_queues(hud);
    draw_rally_points(hud);
    draw_beacons(hud);
    for (guint i = 0; i < hud->control.marks->len; i++)
        draw_mark(hud, &g_array_index(hud->control.marks, OrderMark, i));
}

void order_lines_list(Hud *hud) {
    Ui *ui = hud->ui;
    const ViewObject *leader = selection_leader(&hud->control.selection);
    if (!leader)
        return;
    size_t count = 0;
    size_t listed = 0;
    const WaypointRecord *waypoints = view_waypoints(hud->view, &count);
    for (size_t i = 0; i < count; i++) {
        if (owner_of(hud, &waypoints[i]) == leader)
            ui_annotate(ui, numbered(ui, "waypoint", ++listed), view_name(hud->view, waypoints[i].algorithm),
                        rect_around(waypoint_on_screen(hud, &waypoints[i]), 10, 10));
    }
    if (object_has(leader, OBJECT_HAS_RALLY))
        ui_annotate(ui, "rally", "", rect_around(on_screen(hud, world_point_of(leader->record.rally)), 10, 10));
}
