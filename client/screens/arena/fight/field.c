#include "client/screens/arena/fight/field.h"

#include "client/render/shapes.h"
#include "client/render/stage.h"
#include "client/screens/match/hud/parts.h"

#define SURROUNDINGS_M 10.0 // shown beyond the outermost machines
#define VERGE_M 2.0         // shown beyond the field's edge
#define CLOSEST_ZOOM 20.0   // pixels for a metre, at a scale of 1
#define EASING_S 0.45
// The ground is quicker to draw while the zoom holds still, so it changes only when it is this far out.
#define ZOOM_SLACK 1.18

static WorldRect area_to_show(const Fight *fight) {
    const ViewMatch *match = view_match(fight->view);
    const WorldRect field = {-VERGE_M, -VERGE_M, match->width_m + VERGE_M, match->height_m + VERGE_M};
    WorldRect area = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const Fighter *fighter = fight->fighters; fighter < fight->fighters + fight->fighter_count; fighter++) {
        if (fighter->is_alive || (fighter->is_seen && fight->fighter_count == 2)) {
            area = (WorldRect){fmin(area.left, fighter->pose.x - SURROUNDINGS_M),
                               fmin(area.top, fighter->pose.y - SURROUNDINGS_M),
                               fmax(area.right, fighter->pose.x + SURROUNDINGS_M),
                               fmax(area.bottom, fighter->pose.y + SURROUNDINGS_M)};
        }
    }
    if (fight->shows_whole_field || isinf(area.left)) {
        return field;
    }
    return (WorldRect){fmax(field.left, area.left), fmax(field.top, area.top), fmin(field.right, area.right),
                       fmin(field.bottom, area.bottom)};
}

// Where the field is wider than what is seen, no more of the dark beyond it shows than must.
static double confine(double centre_m, double seen_m, double side_m) {
    const double margin_m = fmin(seen_m / 2 - VERGE_M, side_m / 2);
    return CLAMP(centre_m, margin_m, side_m - margin_m);
}

void field_frame(Fight *fight, float elapsed_s) {
    const float scale = ui_scale(fight->app->ui);
    const Vec2 covered = {(FIGHT_PANEL_WIDTH + FIGHT_MARGIN) * scale, FIGHT_BAR_HEIGHT * scale};
    const Vec2 room = {fight->app->size.x - covered.x, fight->app->size.y - covered.y};
    const WorldRect area = area_to_show(fight);
    const double fitting =
        CLAMP(fmin(room.x / (area.right - area.left), room.y / (area.bottom - area.top)), 0.01, CLOSEST_ZOOM * scale);
    const double share = fight->is_framed ? 1 - exp(-elapsed_s / EASING_S) : 1;
    if (!fight->is_framed || fight->shows_whole_field || fitting > fight->wanted_pixels_per_metre * ZOOM_SLACK ||
        fitting * ZOOM_SLACK < fight->wanted_pixels_per_metre) {
        fight->wanted_pixels_per_metre = fitting;
    }
    fight->is_framed = true;
    Camera *camera = &fight->camera;
    const double zoom_left = fight->wanted_pixels_per_metre - camera->pixels_per_metre;
    const double zoom = camera->pixels_per_metre + (fabs(zoom_left) < 0.02 ? zoom_left : zoom_left * share);
    const ViewMatch *match = view_match(fight->view);
    const WorldPoint wanted = {
        confine((area.left + area.right) / 2, room.x / zoom, match->width_m) + covered.x / 2 / zoom,
        confine((area.top + area.bottom) / 2, room.y / zoom, match->height_m) - covered.y / 2 / zoom};
    *camera = (Camera){{camera->centre.x + (wanted.x - camera->centre.x) * share,
                        camera->centre.y + (wanted.y - camera->centre.y) * share},
                       zoom,
                       (int32_t)fight->app->size.x,
                       (int32_t)fight->app->size.y,
                       .girth_m = 0};
}

static Vec2 place_of(const Fight *fight, const Fighter *fighter) {
    return camera_to_screen(&fight->camera, (WorldPoint){fighter->pose.x, fighter->pose.y});
}

// Round the whole picture, arms and all.
static float radius_of(const Fight *fight, const Fighter *fighter) {
    return 1.6F * stage_metres(fighter->object.radius) * (float)fight->camera.pixels_per_metre;
}

int32_t field_slot_at(const Fight *fight, Vec2 point) {
    for (int32_t slot = 0; slot < fight->fighter_count; slot++) {
        const Fighter *fighter = &fight->fighters[slot];
        const Vec2 place = place_of(fight, fighter);
        if (fighter->is_alive && hypotf(place.x - point.x, place.y - point.y) <= radius_of(fight, fighter)) {
            return slot;
        }
    }
    return -1;
}

// Outlines only: with no graphics card, filling so much of the window is slow.
static void draw_fans(const Fight *fight, const Fighter *fighter) {
    const ChipGrid *grid = &fighter->board.grid;
    for (int32_t cell = 0; cell < grid->side * grid->side; cell++) {
        const Chip *chip = &grid->chips[cell];
        const float glow = fighter->board.glow[cell];
        if (CHIP_TYPES[chip->kind].has_fan && glow > 0) {
            fan_draw(fight->app->batch, chip, place_of(fight, fighter), fighter->pose.heading,
                     (float)(chip->options[FAN_REACH] * fight->camera.pixels_per_metre), (Colour){0},
                     colour_fade(COLOUR_WARNING, 0.75F * sqrtf(glow)));
        }
    }
}

static void draw_label(const Fight *fight, int32_t slot) {
    Ui *ui = fight->app->ui;
    const float scale = ui_scale(ui);
    const Fighter *fighter = &fight->fighters[slot];
    const Vec2 place = place_of(fight, fighter);
    const unsigned colour = fight_participant(fight, slot)->team;
    Rect bar = rect_around((Vec2){place.x, place.y - radius_of(fight, fighter) - 7 * scale}, 40 * scale, 4 * scale);
    batch_rect(fight->app->batch, rect_inset(bar, -scale), COLOUR_INK);
    bar.width *= fighter_health(fighter);
    batch_rect(fight->app->batch, bar, colour_of_health(fighter_health(fighter)));
    ui_draw_icon(ui, icon_of_team(colour), (Vec2){bar.x - 8 * scale, bar.y + bar.height / 2}, 9, team_colour(colour));
}

void field_draw(Fight *fight) {
    const Fighter *watched = &fight->fighters[fight->watched];
    scene_draw_ground(fight->scene);
    if (watched->is_alive) {
        shape_ring(fight->app->batch, place_of(fight, watched), radius_of(fight, watched),
                   1.5F * ui_scale(fight->app->ui), COLOUR_ACCENT);
    }
    if (watched->is_alive && fight->shows_fans) {
        draw_fans(fight, watched);
    }
    scene_draw_actors(fight->scene);
    for (int32_t slot = 0; slot < fight->fighter_count; slot++) {
        if (fight->fighters[slot].is_alive) {
            draw_label(fight, slot);
        }
    }
}
