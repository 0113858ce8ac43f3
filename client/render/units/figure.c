#include "client/render/units/figure.h"

#include "client/render/units/armaments.h"
#include "client/render/units/blocks.h"
#include "client/render/units/frames.h"

#define LIGHT_ANGLE (-2.214) // from the top left
#define SHADOW_LENGTH 0.07

// How far each frame's picture reaches from its middle, with its shadow.
static const Vec2 REACHES[FRAME_COUNT] = {
    [CHASSIS_WHEELED] = {0.62F, 0.5F},  [CHASSIS_TRACKED] = {0.62F, 0.53F}, [CHASSIS_BIPED] = {0.6F, 0.6F},
    [CHASSIS_MULTILEG] = {0.7F, 0.72F}, [CHASSIS_ROTOR] = {0.62F, 0.62F},   [CHASSIS_BOAT] = {0.66F, 0.37F},
    [FRAME_HEAVY] = {0.66F, 0.56F},
};

Rect figure_bounds(const Figure *figure) {
    switch (figure->part) {
    case FIGURE_TURRET:
        return block_turret_bounds(figure->turret);
    case FIGURE_ARMAMENT:
        return ARMAMENT_BOUNDS;
    case FIGURE_BODY: {
        const Vec2 reach = REACHES[figure->layout->frame];
        return (Rect){-reach.x, -reach.y, reach.x + (figure->layout->has_drill ? 0.94F : reach.x), 2 * reach.y};
    }
    case FIGURE_WRECK:
    case FIGURE_PORTRAIT:
        return (Rect){-0.92F, -0.92F, 1.84F, 1.84F};
    default:
        return (Rect){-0.7F, -0.7F, 1.4F, 1.4F};
    }
}

static void paint_body(const Brush *brush, const Figure *figure) {
    const Layout *layout = figure->layout;
    if (layout->has_drill) {
        brush_enter(brush, 0.56, 0, 0, 0.38);
        block_paint(brush, BLOCK_DRILL);
        cairo_restore(brush->cairo);
    }
    frame_paint(brush, layout->frame, figure->gait);
    if (layout->is_machine)
        armament_paint_torso(brush, layout);
    for (const Mount *mount = layout->mounts; mount < layout->mounts + layout->mount_count; mount++) {
        brush_enter(brush, mount->x, mount->y, 0, mount->size);
        block_paint(brush, mount->kind);
        if (mount->kind == BLOCK_HOLD)
            block_paint_cargo(brush, (double)figure->cargo / CARGO_STEPS);
        cairo_restore(brush->cairo);
    }
}

// The shadow is part of the picture, since with no GPU a second sprite would cost as much as the first.
static void paint_body_on_ground(const Brush *brush, const Figure *figure) {
    cairo_t *cairo = brush->cairo;
    cairo_push_group(cairo);
    paint_body(brush, figure);
    cairo_pattern_t *body = cairo_pop_group(cairo);
    for (int step = 1; step <= 3 && figure->layout->frame != CHASSIS_ROTOR; step++) {
        const double pixels = SHADOW_LENGTH * figure->pixels * step / 2.2;
        cairo_save(cairo);
        cairo_translate(cairo, round(-brush->light.x * pixels) / figure->pixels,
                        round(-brush->light.y * pixels) / figure->pixels);
        paint_with(cairo, pen_tint(0x0B0A14, 0.17));
        cairo_mask(cairo, body);
        cairo_restore(cairo);
    }
    cairo_set_source(cairo, body);
    cairo_paint(cairo);
    cairo_pattern_destroy(body);
}

// `thrown` is how far the turrets lie from their mounts.
static void paint_whole(const Brush *brush, const Figure *figure, double aim, double thrown) {
    paint_body(brush, figure);
    const Layout *layout = figure->layout;
    for (const Mount *mount = layout->mounts; mount < layout->mounts + layout->mount_count; mount++) {
        if (!block_has_turret(mount->kind))
            continue;
        brush_enter(brush, mount->x - thrown * mount->size, mount->y + thrown * mount->size, aim, mount->size);
        block_paint_turret(brush, mount->kind);
        cairo_restore(brush->cairo);
    }
    for (int slot = 0; layout->is_machine && slot < MAIN_WEAPON_SLOTS; slot++) {
        const Mount arm = armament_mount(slot);
        brush_enter(brush, arm.x - thrown * arm.size, arm.y, aim * thrown, arm.size);
        armament_paint(brush, layout->weapons[slot]);
        cairo_restore(brush->cairo);
    }
}

void figure_paint_machine(const Brush *brush, const Layout *layout) {
    paint_whole(brush, &(Figure){.layout = layout}, -0.3, 0);
}

static void paint_wreck(Brush brush, const Figure *figure) {
    brush.is_wreck = true;
    brush.team = colour_hex(0x55504F);
    paint_whole(&brush, figure, -0.9, 0.45);
    cairo_set_operator(brush.cairo, CAIRO_OPERATOR_ATOP);
    pen_rect(brush.cairo, -1, -1, 2, 2, pen_tint(0x251F20, 0.74));
    pen_glow(brush.cairo, 0.05, -0.05, 0.5, pen_tint(0x0C0B0E, 0.9));
    cairo_set_operator(brush.cairo, CAIRO_OPERATOR_OVER);
    for (int piece = 0; piece < 7; piece++) {
        const double reach = 0.62 + 0.07 * (piece % 3);
        pen_polygon(
            brush.cairo,
            polygon_regular(reach * cos(piece * 2.4), reach * sin(piece * 2.4), 0.035 + 0.02 * (piece % 2), 4, piece),
            colour_hex(0x29252A));
    }
}

static void paint_icon(cairo_t *cairo, const Figure *figure) {
    cairo_scale(cairo, 0.62, 0.62);
    paint_with(cairo, COLOUR_INK);
    team_shape_paint(cairo, team_shape(figure->slot));
    cairo_scale(cairo, 0.76, 0.76);
    paint_with(cairo, team_colour(figure->slot));
    team_shape_paint(cairo, team_shape(figure->slot));
}

static void paint_shadow(cairo_t *cairo) {
    for (int layer = 0; layer < 12; layer++)
        pen_polygon(cairo, polygon_box(0, 0, 0.84 + layer * 0.03, 0.84 + layer * 0.03, 0.1 + layer * 0.014),
                    pen_tint(0x0B0A14, 0.05));
}

void figure_paint(cairo_t *cairo, const void *subject) {
    const Figure *figure = subject;
    const Rect bounds = figure_bounds(figure);
    cairo_scale(cairo, figure->pixels, figure->pixels);
    cairo_translate(cairo, -bounds.x, -bounds.y);
    const double light = LIGHT_ANGLE - figure->light * 2 * M_PI / LIGHT_DIRECTIONS;
    const Brush brush = {cairo, team_colour(figure->slot), {cos(light), sin(light)}, false};
    switch (figure->part) {
    case FIGURE_BODY:
        paint_body_on_ground(&brush, figure);
        break;
    case FIGURE_TURRET:
        block_paint_turret(&brush, figure->turret);
        break;
    case FIGURE_ARMAMENT:
        armament_paint(&brush, figure->weapon);
        break;
    case FIGURE_WRECK:
        paint_wreck(brush, figure);
        break;
    case FIGURE_PORTRAIT:
        cairo_rotate(cairo, PORTRAIT_ANGLE);
        paint_whole(&brush, figure, 0.17, 0);
        break;
    case FIGURE_ICON:
        paint_icon(cairo, figure);
        break;
    default:
        paint_shadow(cairo);
        break;
    }
}
