#include "client/screens/match/hud/overlay.h"

#include "client/render/shapes.h"
#include "client/screens/match/control/orders.h"
#include "client/screens/match/control/request.h"
#include "client/screens/match/hud/order_lines.h"
#include "client/screens/match/hud/parts.h"
#include "client/ui/translate.h"

enum { LARGEST_BAKED_RING = 48, RING_MARGIN = 2, OFF_SCREEN_MARGIN = 24 }; // pixels
static const float RING_WIDTH = 1.5F;
static const float RING_FILL = 0.09F;
static const float LOW_ENERGY = 0.3F;

typedef struct {
    Vec2 centre;
    float hull_radius, ring_radius;
    bool is_shown;
} Spot;

static Spot spot_of(const Hud *hud, const ViewObject *object) {
    const Camera *camera = &hud->viewpoint.camera;
    Spot spot = {.centre = camera_to_screen(camera, object_place(object)),
                 .hull_radius = (float)(object->record.radius * camera->pixels_per_metre / METRE)};
    spot.ring_radius = fmaxf(spot.hull_radius * 1.32F, SCENE_ICON_RADIUS + 2);
    const Rect window = {0, 0, (float)camera->width, (float)camera->height};
    spot.is_shown = !object_has(object, OBJECT_CARRIED | OBJECT_HIDDEN) &&
                    rect_contains(rect_inset(window, -spot.ring_radius - OFF_SCREEN_MARGIN), spot.centre);
    return spot;
}

static void paint_ring(cairo_t *cairo, const void *subject) {
    const int *radius = subject;
    cairo_arc(cairo, *radius + RING_MARGIN, *radius + RING_MARGIN, *radius, 0, 2 * G_PI);
    cairo_set_source_rgba(cairo, 1, 1, 1, RING_FILL);
    cairo_fill_preserve(cairo);
    cairo_set_source_rgba(cairo, 1, 1, 1, 0.9);
    cairo_set_line_width(cairo, RING_WIDTH);
    cairo_stroke(cairo);
}

// Small rings come in thousands, so each is one baked sprite.
static void draw_ring(Hud *hud, const Spot *spot, Colour colour) {
    Batch *batch = hud->app->batch;
    const int radius = (int)(spot->ring_radius + 0.5F);
    if (radius > LARGEST_BAKED_RING) {
        shape_disc(batch, spot->centre, spot->ring_radius, colour_fade(colour, RING_FILL));
        shape_ring(batch, spot->centre, spot->ring_radius, RING_WIDTH, colour_fade(colour, 0.9F));
        return;
    }
    const int side = 2 * (radius + RING_MARGIN);
    const Sprite ring = atlas_cached(hud->rings, (uint64_t)radius, side, side, paint_ring, &radius);
    batch_sprite(batch, &ring, rect_around(spot->centre, ring.width, ring.height), colour);
}

static Colour relation_colour(const View *view, const ViewObject *object) {
    if (object_has(object, OBJECT_WRECK))
        return COLOUR_CARGO;
    if (object_is_hostile(view, object) && !is_at_peace_with(view, object->record.colony))
        return COLOUR_ERROR;
    return object_is_own(view, object) || is_spectating(view) ? COLOUR_ACCENT : COLOUR_WARNING;
}

void overlay_draw_rings(Hud *hud) {
    const Selection *selection = &hud->control.selection;
    for (size_t i = 0; i < selection_count(selection); i++) {
        const ViewObject *object = selection_object(selection, i);
        const Spot spot = spot_of(hud, object);
        if (spot.is_shown)
            draw_ring(hud, &spot, selection->is_foreign ? relation_colour(hud->view, object) : COLOUR_ACCENT);
    }
    const ViewObject *pointed = view_object(hud->view, hud->pointed.object);
    if (pointed && !selection_has(selection, pointed->record.id)) {
        const Spot spot = spot_of(hud, pointed);
        shape_dashed_ring(hud->app->batch, spot.centre, spot.ring_radius, RING_WIDTH, 5,
                          relation_colour(hud->view, pointed));
    }
}

static void draw_bar(Batch *batch, Rect place, float share, Colour colour) {
    batch_rect(batch, rect_inset(place, -1), colour_fade(COLOUR_INK, 0.9F));
    place.width = ceilf(place.width * share);
    batch_rect(batch, place, colour);
}

static Rect bar_place(const Hud *hud, const Spot *spot) {
    const float width = roundf(fmaxf(fminf(20, spot->hull_radius * 3), spot->hull_radius * 1.24F));
    const float height = roundf(3 * ui_scale(hud->ui));
    return (Rect){roundf(spot->centre.x - width / 2), roundf(spot->centre.y - spot->ring_radius - 2 * height), width,
                  height};
}

static void draw_gauges(const Hud *hud, const ViewObject *object, const Spot *spot) {
    const ObjectRecord *record = &object->record;
    const float health = gauge_share(record->armour, record->greatest_armour);
    const float energy = gauge_share(record->energy, record->greatest_energy);
    const bool is_low = record->greatest_energy > 0 && energy < LOW_ENERGY && object_is_own(hud->view, object);
    if (health >= 1 && !is_low && record->id != hud->pointed.object &&
        !selection_has(&hud->control.selection, record->id))
        return;
    Rect bar = bar_place(hud, spot);
    draw_bar(hud->app->batch, bar, health, colour_of_health(health));
    bar.y -= bar.height + 1;
    if (record->greatest_shield > 0) {
        draw_bar(hud->app->batch, bar, gauge_share(record->shield, record->greatest_shield), COLOUR_SHIELD);
        bar.y -= bar.height + 1;
    }
    if (is_low)
        draw_bar(hud->app->batch, bar, energy, COLOUR_WARNING);
}

static void draw_all_gauges(const Hud *hud) {
    size_t count = 0;
    const ViewObject *objects = view_objects(hud->view, &count);
    for (size_t i = 0; i < count; i++) {
        const Spot spot = spot_of(hud, &objects[i]);
        if (spot.is_shown && spot.hull_radius >= SCENE_ICON_RADIUS &&
            !object_has(&objects[i], OBJECT_WRECK | OBJECT_REMEMBERED))
            draw_gauges(hud, &objects[i], &spot);
    }
}

// Under each factory, the unit that is furthest along.
static void draw_production(const Hud *hud) {
    size_t count = 0;
    const ProductionRecord *entries = view_production(hud->view, &count);
    for (size_t i = count; i-- > 0;) {
        const ViewObject *factory = view_object(hud->view, (uint32_t)entries[i].factory);
        const Spot spot = factory && entries[i].state == ENTRY_BUILDING ? spot_of(hud, factory) : (Spot){0};
        if (!spot.is_shown || spot.hull_radius < SCENE_ICON_RADIUS)
            continue;
        Rect bar = bar_place(hud, &spot);
        bar.y = roundf(spot.centre.y + spot.ring_radius + bar.height);
        draw_bar(hud->app->batch, bar, gauge_share(entries[i].progress_per_mille, PER_MILLE), COLOUR_ACCENT);
    }
}

static void draw_deposit_label(Hud *hud) {
    Ui *ui = hud->ui;
    Batch *batch = hud->app->batch;
    const DepositRecord *deposit = ui_has_pointer(ui) ? NULL : deposit_at(hud->view, hud->pointed.point);
    if (!deposit)
        return;
    const float scale = ui_scale(ui);
    const double slant_m = deposit->radius_m * 0.45;
    const WorldPoint centre = world_point_of(deposit->centre);
    const Vec2 dot = camera_to_screen(&hud->viewpoint.camera, (WorldPoint){centre.x + slant_m, centre.y - slant_m});
    const Vec2 bend = {roundf(dot.x + 36 * scale), roundf(dot.y - 36 * scale)};
    const char *amount = ui_format(ui, _("%s t"), amount_text(ui, deposit->ore_t));
    const float width = (ui_text_width(ui, _("Ore"), FONT_TAG) + ui_text_width(ui, amount, FONT_TAG) + 32) * scale;
    const Rect box = {bend.x, bend.y - roundf(13 * scale), roundf(width), roundf(26 * scale)};
    shape_disc(batch, dot, 2.5F * scale, COLOUR_ORE);
    shape_line(batch, dot, bend, 1, colour_fade(COLOUR_ORE, 0.8F));
    draw_label_plate(hud, box, COLOUR_ORE);
    ui_draw_text(ui, _("Ore"), FONT_TAG, (Vec2){box.x + 10 * scale, bend.y}, ALIGN_START, COLOUR_ORE);
    ui_draw_text(ui, amount, FONT_TAG, (Vec2){box.x + box.width - 10 * scale, bend.y}, ALIGN_END, COLOUR_TEXT);
}

// Beside the pointer: the order that is waiting for a click, or else what a right click would do, unless that is Move.
static void draw_pointer_badge(Hud *hud) {
    const Controls *control = &hud->control;
    ButtonKind kind = BUTTON_MOVE;
    const char *button = NULL;
    if (request_question(control) == QUESTION_TARGET) {
        kind = request_button(control)->kind;
        button = control->request.button;
    } else if (order_obvious_kind(control, hud->pointed, &kind) && kind != BUTTON_MOVE) {
        button = button_name(kind);
    }
    if (!button || ui_has_pointer(hud->ui))
        return;
    const float scale = ui_scale(hud->ui);
    const Vec2 centre = {ui_pointer(hud->ui).x + 24 * scale, ui_pointer(hud->ui).y + 24 * scale};
    shape_disc(hud->app->batch, centre, 13 * scale, colour_fade(COLOUR_VOID, 0.8F));
    ui_draw_icon(hud->ui, icon_of_button(button), centre, 15, colour_of_order(kind));
}

void overlay_draw_marks(Hud *hud) {
    order_lines_draw(hud);
    draw_all_gauges(hud);
    draw_production(hud);
    draw_deposit_label(hud);
    if (rect_is_empty(hud->drag_box)) {
        draw_pointer_badge(hud);
    } else {
        batch_rect(hud->app->batch, hud->drag_box, colour_fade(COLOUR_ACCENT, 0.1F));
        shape_rounded_outline(hud->app->batch, hud->drag_box, 1, 1, COLOUR_ACCENT);
    }
}

void overlay_list(Hud *hud) {
    Ui *ui = hud->ui;
    if (!ui_is_listing(ui))
        return;
    const Camera *camera = &hud->viewpoint.camera;
    ui_annotate(ui, "camera",
                ui_format(ui, "%ld %ld %ld", lround(camera->centre.x), lround(camera->centre.y),
                          lround(camera->pixels_per_metre * 100)),
                (Rect){0, 0, (float)camera->width, (float)camera->height});
    size_t count = 0;
    const ViewObject *objects = view_objects(hud->view, &count);
    for (const ViewObject *object = objects; object != objects + count; object++) {
        const Spot spot = spot_of(hud, object);
        const Design *design = object_design(hud->view, object);
        const char *kind = object_has(object, OBJECT_WRECK) ? "wreck" : "other";
        if (spot.is_shown && design)
            ui_annotate(ui, numbered(ui, object_is_own(hud->view, object) ? "own" : kind, object->record.id),
                        ui_format(ui, "%s%s", design->name,
                                  selection_has(&hud->control.selection, object->record.id) ? " selected" : ""),
                        rect_around(spot.centre, 2 * spot.ring_radius, 2 * spot.ring_radius));
    }
    order_lines_list(hud);
}
