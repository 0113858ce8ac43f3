#include "client/render/units/brush.h"

#include <glib.h>

#define DETAIL_PIXELS 80.0
#define MOST_OUTLINE 0.035 // or a tiny picture would be all ink

static double pixel_size(const Brush *brush) {
    double x = 1;
    double y = 0;
    cairo_user_to_device_distance(brush->cairo, &x, &y);
    return 1 / hypot(x, y);
}

// The light's direction in the present coordinates, one pixel long.
static Corner light_step(const Brush *brush) {
    Corner step = brush->light;
    cairo_device_to_user_distance(brush->cairo, &step.x, &step.y);
    return step;
}

static void find_normals(const Polygon *outline, Corner *normals) {
    double area = 0;
    for (int i = 0; i < outline->count; i++) {
        const Corner from = outline->corners[i];
        const Corner to = outline->corners[(i + 1) % outline->count];
        const double length = MAX(hypot(to.x - from.x, to.y - from.y), 1e-9);
        normals[i] = (Corner){(to.y - from.y) / length, (from.x - to.x) / length};
        area += from.x * to.y - to.x * from.y;
    }
    for (int i = 0; area < 0 && i < outline->count; i++)
        normals[i] = (Corner){-normals[i].x, -normals[i].y};
}

static void paint_bevel(const Brush *brush, const Polygon *outline, Colour colour, double bevel) {
    Corner normals[POLYGON_MOST_CORNERS] = {0};
    Corner inner[POLYGON_MOST_CORNERS] = {0};
    find_normals(outline, normals);
    for (int i = 0; i < outline->count; i++) {
        const Corner before = normals[(i + outline->count - 1) % outline->count];
        const double mitre = bevel / MAX(0.4, 1 + before.x * normals[i].x + before.y * normals[i].y);
        inner[i] = (Corner){outline->corners[i].x - (before.x + normals[i].x) * mitre,
                            outline->corners[i].y - (before.y + normals[i].y) * mitre};
    }
    const Corner light = light_step(brush);
    const double pixel = pixel_size(brush);
    for (int i = 0; i < outline->count; i++) {
        const int next = (i + 1) % outline->count;
        const float lit = (float)((normals[i].x * light.x + normals[i].y * light.y) / pixel);
        pen_polygon(brush->cairo, POLYGON(outline->corners[i], outline->corners[next], inner[next], inner[i]),
                    colour_mix(colour, lit > 0 ? COLOUR_WHITE : colour_hex(0x161A2C), fabsf(lit) / 2));
    }
}

void brush_plate(const Brush *brush, Polygon outline, Colour colour, double bevel) {
    const double pixel = pixel_size(brush);
    const Corner light = light_step(brush);
    const double drop = MAX(MIN(1.3, MOST_OUTLINE / pixel), bevel / pixel * 1.15);
    pen_polygon(brush->cairo, polygon_moved(outline, -light.x * drop, -light.y * drop), colour_fade(COLOUR_INK, 0.35F));
    cairo_set_line_join(brush->cairo, CAIRO_LINE_JOIN_ROUND);
    pen_trace(brush->cairo, &outline);
    pen_stroke_path(brush->cairo, 2 * MIN(CLAMP(0.01, 0.8 * pixel, 2.4 * pixel), MOST_OUTLINE), COLOUR_INK);
    pen_polygon(brush->cairo, outline, colour);
    if (bevel > pixel / 3)
        paint_bevel(brush, &outline, colour, bevel);
}

bool brush_shows_detail(const Brush *brush) {
    return pixel_size(brush) < 1 / DETAIL_PIXELS;
}

void brush_bolt(const Brush *brush, double x, double y) {
    if (!brush_shows_detail(brush))
        return;
    const double radius = MAX(0.007, 1.1 * pixel_size(brush));
    pen_disc(brush->cairo, x, y, radius, colour_fade(COLOUR_INK, 0.6F));
    pen_disc(brush->cairo, x - radius / 5, y - radius / 5, radius / 2, colour_fade(COLOUR_WHITE, 0.5F));
}

void brush_vents(const Brush *brush, double left, double top, double length, double width, int count) {
    for (int i = 0; i < count; i++)
        cairo_rectangle(brush->cairo, left + i * length / count, top, length / count * 0.55, width);
    pen_fill_path(brush->cairo, colour_fade(COLOUR_INK, 0.7F));
}

void brush_hazard_stripes(const Brush *brush, double left, double top, double length, double width) {
    pen_rect(brush->cairo, left, top, length, width, COLOUR_WARNING);
    const int count = (int)(length / (width * 2));
    for (int i = 0; i < count; i++) {
        const double x = left + i * length / count;
        const Polygon stripe =
            POLYGON({x, top}, {x + width, top}, {x + width * 1.6, top + width}, {x + width * 0.6, top + width});
        pen_trace(brush->cairo, &stripe);
    }
    pen_fill_path(brush->cairo, COLOUR_INK);
}

void brush_lamp(const Brush *brush, double x, double y, double radius, Colour colour) {
    if (brush->is_wreck)
        return;
    pen_glow(brush->cairo, x, y, radius * 3, colour_fade(colour, 0.8F));
    pen_disc(brush->cairo, x, y, radius, colour_mix(colour, COLOUR_WHITE, 0.6F));
}

void brush_core(const Brush *brush, double x, double y, double radius, Colour inner, Colour outer) {
    pen_disc(brush->cairo, x, y, radius * 1.15, COLOUR_INK);
    if (!brush->is_wreck)
        pen_orb(brush->cairo, x, y, radius, COLOUR_WHITE, inner, outer);
}

void brush_enter(const Brush *brush, double x, double y, double angle, double size) {
    cairo_save(brush->cairo);
    cairo_translate(brush->cairo, x, y);
    cairo_rotate(brush->cairo, angle);
    cairo_scale(brush->cairo, size, size);
}
