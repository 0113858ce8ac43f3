// The whole sector: a left click looks there, a right click orders there, and Alt marks it for allies.
#include "client/render/shapes.h"
#include "client/screens/match/hud/mission_panel.h"
#include "client/screens/match/hud/panels.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"

enum { MAP_SIDE = 220, LEAST_MAP_SIDE = 8 };
static const float PULSE_S = 0.8F;
static const float PULSING_S = 5;

static WorldPoint from_map(const Hud *hud, Rect map, Vec2 pixel) {
    const WorldPoint size = hud->viewpoint.sector_size;
    return (WorldPoint){(pixel.x - map.x) / map.width * size.x, (pixel.y - map.y) / map.height * size.y};
}

static void draw_pulses(const Hud *hud, Batch *batch, Rect map) {
    const float scale = ui_scale(hud->ui);
    for (const Alert *alert = hud->alerts.list; alert != hud->alerts.list + hud->alerts.count; alert++) {
        const bool is_beacon = alert->tone == ALERT_BEACON;
        if (!alert->has_place || alert->age_s > PULSING_S || (!is_beacon && alert->tone != ALERT_DANGER))
            continue;
        const float phase = fmodf(alert->age_s, PULSE_S) / PULSE_S;
        shape_ring(batch, minimap_place(hud, map, alert->place), (22 - 17 * phase) * scale, 1.5F * scale,
                   colour_fade(is_beacon ? COLOUR_WARNING : COLOUR_ERROR, 0.3F + 0.7F * phase));
    }
    for (guint i = 0; i < hud->control.marks->len; i++) {
        const OrderMark *mark = &g_array_index(hud->control.marks, OrderMark, i);
        shape_ring(batch, minimap_place(hud, map, mark->target.point),
                   (9 - 7 * mark->age_s / ORDER_MARK_SECONDS) * scale, 1.5F * scale, colour_of_order(mark->kind));
    }
}

static void paint_map(Ui *ui G_GNUC_UNUSED, Batch *batch, Rect map, const void *subject) {
    const Hud *hud = subject;
    const Camera *camera = &hud->viewpoint.camera;
    scene_draw_minimap(hud->scene, map);
    batch_push_clip(batch, map);
    const Vec2 first = minimap_place(hud, map, camera_to_world(camera, (Vec2){0}));
    const Vec2 last = minimap_place(hud, map, camera_to_world(camera, hud->app->size));
    Rect frame = {roundf(first.x), roundf(first.y), fmaxf(4, roundf(last.x - first.x)),
                  fmaxf(4, roundf(last.y - first.y))};
    const int images = camera->girth_m > 0 && frame.width < map.width;
    if (camera->girth_m > 0 && !images)
        frame = (Rect){map.x, frame.y, map.width, frame.height};
    for (int image = -images; image <= images; image++)
        shape_rounded_outline(batch, (Rect){frame.x + (float)image * map.width, frame.y, frame.width, frame.height}, 1,
                              1, colour_fade(COLOUR_WHITE, 0.9F));
    draw_pulses(hud, batch, map);
    mission_markers_draw_on_minimap(hud, batch, map);
    batch_pop_clip(batch);
}

static void respond(Hud *hud, const UiResponse *response) {
    if (rect_is_empty(response->place))
        return;
    const Target target = {.point = from_map(hud, response->place, response->pointer)};
    if (response->pressed)
        hud->is_steering_by_minimap = !hud_take_aim(hud, target);
    if (response->held && hud->is_steering_by_minimap)
        viewpoint_centre_on(&hud->viewpoint, target.point);
    if (response->right_clicked)
        hud_right_click(hud, target);
}

// Picks the next unit that has the role; with Ctrl, and for fighters, all of them.
static void build_role_button(Hud *hud, const char *name, Role role, Icon icon, const char *tooltip) {
    Ui *ui = hud->ui;
    const size_t count = hud->role_counts[role];
    const Colour colour = role == ROLE_IDLE_WORKER ? COLOUR_WARNING : COLOUR_TEXT;
    UI_ROW (ui, .name = name, .look = LOOK_BUTTON, .height = 28, .grow = 1, .gap = 5, .justify = ALIGN_CENTRE,
            .disabled = count == 0, .tooltip = tooltip) {
        ui_icon(ui, icon, 14, count > 0 ? colour : COLOUR_DISABLED);
        UI_LABEL(ui, ui_format(ui, "%zu", count), .font = FONT_TAG);
        const UiResponse response = ui_response(ui);
        if (response.clicked && (role == ROLE_FIGHTER || hud->held.ctrl))
            pick_all(&hud->control.selection, hud->view, role, hud->held.shift);
        else if (response.clicked)
            pick_next(&hud->control.selection, hud->view, role);
        if (role == idle_role(hud->role_counts) ? response.clicked : response.double_clicked)
            hud_look_at_selection(hud);
    }
}

static void build_shortcuts(Hud *hud) {
    Ui *ui = hud->ui;
    UI_ROW (ui, .name = "shortcuts", .gap = 4) {
        if (!is_spectating(hud->view)) {
            build_role_button(hud, "factory", ROLE_FACTORY, ICON_FACTORY,
                              with_key(hud, _("Next factory"), KEY_SELECT_FACTORY));
            build_role_button(hud, "fighters", ROLE_FIGHTER, ICON_ATTACK,
                              with_key(hud, _("All fighters"), KEY_SELECT_FIGHTERS));
            build_role_button(hud, "idle", idle_role(hud->role_counts), ICON_IDLE,
                              with_key(hud, _("Next idle unit"), KEY_SELECT_IDLE));
            if (UI_BUTTON(ui, .name = "beacon", .icon = ICON_FLAG, .height = 28, .active = hud->is_marking,
                          .tooltip = _("Mark a place for your allies (Alt+click)")))
                hud->is_marking = !hud->is_marking;
        }
        if (hud->pace.session && UI_BUTTON(ui, .name = "chat", .icon = ICON_CHAT, .height = 28,
                                           .tooltip = with_key(hud, _("Chat"), KEY_CHAT)))
            hud_open_chat(hud);
    }
}

void minimap_build(Hud *hud) {
    Ui *ui = hud->ui;
    const WorldPoint size = hud->viewpoint.sector_size;
    const double points_per_metre = MAP_SIDE / MAX(size.x, size.y);
    UI_COLUMN (ui, .anchor = ANCHOR_BOTTOM_LEFT, .offset = {HUD_MARGIN, HUD_MARGIN}, .gap = 6) {
        build_shortcuts(hud);
        UI_COLUMN (ui, .look = LOOK_PANEL, .width = MINIMAP_PANEL_SIDE, .height = MINIMAP_PANEL_SIDE,
                   .align = ALIGN_CENTRE, .justify = ALIGN_CENTRE) {
            const UiResponse response =
                UI_LEAF(ui, .name = "minimap", .width = (float)MAX(LEAST_MAP_SIDE, size.x * points_per_metre),
                        .height = (float)MAX(LEAST_MAP_SIDE, size.y * points_per_metre), .clickable = true,
                        .paint = paint_map, .subject = hud);
            respond(hud, &response);
        }
    }
}
