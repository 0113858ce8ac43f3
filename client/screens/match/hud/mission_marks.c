// Where a mission points: rings on the map, arrows to those out of sight, and a frame round a control.
#include "client/render/shapes.h"
#include "client/screens/match/hud/mission_panel.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"
#include "client/ui/widgets.h"
#include "common/rules/amounts.h"

// Points: how far the arrows keep from the window's edges, so as to stay clear of the panels.
enum { ARROW_LEFT = 130, ARROW_TOP = 90, ARROW_RIGHT = 345, ARROW_BOTTOM = 330 };
enum { PANEL_MARGIN = 16, WAY_HEIGHT = 26 };

static float pulse(const Hud *hud) {
    return 0.5F + 0.5F * (float)sin(hud->app->seconds * 4);
}

static void draw_label(const Hud *hud, const char *text, Vec2 middle) {
    const float scale = ui_scale(hud->ui);
    const Rect box = rect_around(middle, (ui_text_width(hud->ui, text, FONT_TAG) + 16) * scale, 22 * scale);
    draw_label_plate(hud, box, COLOUR_WARNING);
    ui_draw_text(hud->ui, text, FONT_TAG, middle, ALIGN_CENTRE, COLOUR_WARNING);
}

static void draw_arrow(Batch *batch, Vec2 tip, Vec2 way, float size) {
    const Vec2 back = {tip.x - way.x * size, tip.y - way.y * size};
    const Vec2 side = {-way.y * size * 0.55F, way.x * size * 0.55F};
    const Vec2 corners[] = {tip, {back.x + side.x, back.y + side.y}, {back.x - side.x, back.y - side.y}};
    shape_polygon(batch, corners, G_N_ELEMENTS(corners), COLOUR_WARNING);
}

// Off the screen, or behind a panel.
static bool is_out_of_sight(const Hud *hud, Vec2 place) {
    static const char *const PANELS[] = {"top", "minimap", "selection", "palette", "mission"};
    for (size_t i = 0; i < G_N_ELEMENTS(PANELS); i++) {
        Rect panel = {0};
        if (ui_find_place(hud->ui, PANELS[i], &panel) &&
            rect_contains(rect_inset(panel, -PANEL_MARGIN * ui_scale(hud->ui)), place))
            return true;
    }
    return !rect_contains((Rect){0, 0, hud->app->size.x, hud->app->size.y}, place);
}

typedef struct {
    Vec2 tip, way;
} Arrow;

static void paint_arrow(Ui *ui, Batch *batch, G_GNUC_UNUSED Rect label, const void *subject) {
    const Arrow *arrow = subject;
    draw_arrow(batch, arrow->tip, arrow->way, 18 * ui_scale(ui));
}

// An arrow, and a label that turns the view there.
static void build_way_to(Hud *hud, const Posting *marker, Vec2 target) {
    Ui *ui = hud->ui;
    const float scale = ui_scale(ui);
    const Vec2 size = hud->app->size;
    const Vec2 tip = {CLAMP(target.x, ARROW_LEFT * scale, size.x - ARROW_RIGHT * scale),
                      CLAMP(target.y, ARROW_TOP * scale, size.y - ARROW_BOTTOM * scale)};
    const float distance = fmaxf(1, hypotf(target.x - tip.x, target.y - tip.y));
    const Vec2 way = {(target.x - tip.x) / distance, (target.y - tip.y) / distance};
    const float nudge = 6 * scale * pulse(hud);
    const Arrow arrow = {{tip.x + way.x * nudge, tip.y + way.y * nudge}, way};
    const char *label = view_phrase(hud->view, language_in_use(), marker->key);
    const float width = ui_text_width(ui, label, FONT_TAG) + 24;
    const Vec2 corner = {tip.x / scale - way.x * (width / 2 + 24) - width / 2,
                         tip.y / scale - way.y * 38 - WAY_HEIGHT / 2.0F};
    UI_LEAF(ui, .anchor = ANCHOR_FILL, .paint = paint_arrow, .subject = ui_keep(ui, &arrow, sizeof arrow));
    UI_ROW (ui, .name = ui_format(ui, "way-%s", marker->key), .look = LOOK_BUTTON, .anchor = ANCHOR_TOP_LEFT,
            .offset = corner, .width = width, .height = WAY_HEIGHT, .justify = ALIGN_CENTRE,
            .tooltip = _("Look there")) {
        UI_LABEL(ui, label, .font = FONT_TAG, .colour = COLOUR_WARNING);
        if (ui_response(ui).clicked)
            viewpoint_centre_on(&hud->viewpoint, world_point_of(marker->point));
    }
}

static void build_ways(Hud *hud, const Bulletin *bulletin) {
    for (const Posting *marker = bulletin->postings; marker != bulletin->postings + bulletin->count; marker++) {
        if (marker->kind != POSTING_MARKER)
            continue;
        const Vec2 target = camera_to_screen(&hud->viewpoint.camera, world_point_of(marker->point));
        if (is_out_of_sight(hud, target))
            build_way_to(hud, marker, target);
    }
}

static void draw_marker(const Hud *hud, const Posting *marker) {
    const Camera *camera = &hud->viewpoint.camera;
    const float scale = ui_scale(hud->ui);
    const Vec2 centre = camera_to_screen(camera, world_point_of(marker->point));
    const char *label = view_phrase(hud->view, language_in_use(), marker->key);
    const Vec2 size = hud->app->size;
    const float radius = CLAMP((float)(in_metres(marker->radius) * camera->pixels_per_metre), 8 * scale, 4 * size.x);
    if (rect_contains(rect_inset((Rect){0, 0, size.x, size.y}, -radius), centre)) {
        shape_ring(hud->app->batch, centre, radius, (2 + pulse(hud)) * scale,
                   colour_fade(COLOUR_WARNING, 0.55F + 0.4F * pulse(hud)));
        draw_label(hud, label, (Vec2){centre.x, centre.y - radius - 16 * scale});
    }
}

void mission_markers_draw(Hud *hud) {
    const Bulletin *bulletin = view_bulletin(hud->view);
    for (size_t i = 0; i < bulletin->count; i++) {
        if (bulletin->postings[i].kind == POSTING_MARKER)
            draw_marker(hud, &bulletin->postings[i]);
    }
}

void mission_markers_draw_on_minimap(const Hud *hud, Batch *batch, Rect map) {
    const Bulletin *bulletin = view_bulletin(hud->view);
    const float scale = ui_scale(hud->ui);
    for (size_t i = 0; i < bulletin->count; i++) {
        if (bulletin->postings[i].kind == POSTING_MARKER)
            shape_ring(batch, minimap_place(hud, map, world_point_of(bulletin->postings[i].point)),
                       (5 + 2 * pulse(hud)) * scale, 2 * scale, COLOUR_WARNING);
    }
}

typedef struct {
    Rect place;
    float pulse;
} Pointer;

static void paint_pointer(Ui *ui, Batch *batch, G_GNUC_UNUSED Rect window, const void *subject) {
    const Pointer *pointer = subject;
    const float scale = ui_scale(ui);
    shape_rounded_outline(batch, rect_inset(pointer->place, -(2 + 3 * pointer->pulse) * scale), 6 * scale, 3 * scale,
                          COLOUR_WARNING);
}

static void list_markers(const Hud *hud, const Bulletin *bulletin) {
    Ui *ui = hud->ui;
    Rect map = {0};
    ui_find_place(ui, "minimap", &map);
    for (const Posting *marker = bulletin->postings; marker != bulletin->postings + bulletin->count; marker++) {
        if (marker->kind != POSTING_MARKER)
            continue;
        const char *label = view_phrase(hud->view, language_in_use(), marker->key);
        ui_annotate(ui, ui_format(ui, "marker-%s", marker->key), label,
                    rect_around(camera_to_screen(&hud->viewpoint.camera, world_point_of(marker->point)), 2, 2));
        ui_annotate(ui, ui_format(ui, "minimap-marker-%s", marker->key), label,
                    rect_around(minimap_place(hud, map, world_point_of(marker->point)), 2, 2));
    }
}

void mission_pointer_build(Hud *hud) {
    Ui *ui = hud->ui;
    const Bulletin *bulletin = view_bulletin(hud->view);
    if (ui_is_listing(ui))
        list_markers(hud, bulletin);
    build_ways(hud, bulletin);
    const Posting *hint = bulletin_find(bulletin, POSTING_HINT, NULL);
    if (!hint || hud->mission.hides_hint)
        return;
    // Of several controls, the first that is on the screen: the others lead to it.
    g_auto(GStrv) paths = g_strsplit(hint->detail, "|", -1);
    Pointer pointer = {.pulse = pulse(hud)};
    char **path = paths;
    while (*path && !ui_find_place(ui, *path, &pointer.place))
        path++;
    if (*path)
        UI_LEAF(ui, .name = "pointer", .value = *path, .anchor = ANCHOR_FILL, .paint = paint_pointer,
                .subject = ui_keep(ui, &pointer, sizeof pointer));
}
