#include "client/render/pen.h"

Polygon polygon_tapered(double x, double y, double length, double width, double rear_cut, double front_cut) {
    const double rear = x - length / 2;
    const double front = x + length / 2;
    const double top = y - width / 2;
    const double bottom = y + width / 2;
    return POLYGON({rear + rear_cut, top}, {front - front_cut, top}, {front, top + front_cut},
                   {front, bottom - front_cut}, {front - front_cut, bottom}, {rear + rear_cut, bottom},
                   {rear, bottom - rear_cut}, {rear, top + rear_cut});
}

Polygon polygon_box(double x, double y, double length, double width, double cut) {
    return polygon_tapered(x, y, length, width, cut, cut);
}

Polygon polygon_oval(double x, double y, double radius_x, double radius_y, int count, double phase) {
    Polygon polygon = {.count = count};
    for (int i = 0; i < count; i++) {
        const double angle = phase + 2 * M_PI * i / count;
        polygon.corners[i] = (Corner){x + radius_x * cos(angle), y + radius_y * sin(angle)};
    }
    return polygon;
}

Polygon polygon_regular(double x, double y, double radius, int count, double phase) {
    return polygon_oval(x, y, radius, radius, count, phase);
}

Polygon polygon_moved(Polygon polygon, double x, double y) {
    for (int i = 0; i < polygon.count; i++)
        polygon.corners[i] = (Corner){polygon.corners[i].x + x, polygon.corners[i].y + y};
    return polygon;
}

Colour pen_tint(uint32_t rgb, double opacity) {
    return colour_fade(colour_hex(rgb), (float)opacity);
}

static void trace_open(cairo_t *cairo, const Polygon *polygon) {
    cairo_new_sub_path(cairo);
    for (int i = 0; i < polygon->count; i++)
        cairo_line_to(cairo, polygon->corners[i].x, polygon->corners[i].y);
}

void pen_trace(cairo_t *cairo, const Polygon *polygon) {
    trace_open(cairo, polygon);
    cairo_close_path(cairo);
}

void pen_fill_path(cairo_t *cairo, Colour colour) {
    paint_with(cairo, colour);
    cairo_fill(cairo);
}

void pen_stroke_path(cairo_t *cairo, double width, Colour colour) {
    paint_with(cairo, colour);
    cairo_set_line_width(cairo, width);
    cairo_stroke(cairo);
}

void pen_polygon(cairo_t *cairo, Polygon polygon, Colour colour) {
    pen_trace(cairo, &polygon);
    pen_fill_path(cairo, colour);
}

void pen_rect(cairo_t *cairo, double left, double top, double width, double height, Colour colour) {
    cairo_rectangle(cairo, left, top, width, height);
    pen_fill_path(cairo, colour);
}

void pen_disc(cairo_t *cairo, double x, double y, double radius, Colour colour) {
    cairo_arc(cairo, x, y, radius, 0, 2 * M_PI);
    pen_fill_path(cairo, colour);
}

void pen_ring(cairo_t *cairo, double x, double y, double radius, double width, Colour colour) {
    cairo_arc(cairo, x, y, radius, 0, 2 * M_PI);
    pen_stroke_path(cairo, width, colour);
}

void pen_line(cairo_t *cairo, Polygon corners, double width, Colour colour) {
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    trace_open(cairo, &corners);
    pen_stroke_path(cairo, width, colour);
}

void pen_orb(cairo_t *cairo, double x, double y, double radius, Colour inner, Colour midway, Colour outer) {
    const Colour stops[] = {inner, midway, outer};
    cairo_pattern_t *pattern = cairo_pattern_create_radial(x, y, 0, x, y, radius);
    for (int i = 0; i < 3; i++)
        cairo_pattern_add_color_stop_rgba(pattern, i / 2.0, stops[i].r / 255.0, stops[i].g / 255.0, stops[i].b / 255.0,
                                          stops[i].a / 255.0);
    cairo_set_source(cairo, pattern);
    cairo_arc(cairo, x, y, radius, 0, 2 * M_PI);
    cairo_fill(cairo);
    cairo_pattern_destroy(pattern);
}

void pen_glow(cairo_t *cairo, double x, double y, double radius, Colour colour) {
    pen_orb(cairo, x, y, radius, colour, colour_fade(colour, 0.3F), colour_fade(colour, 0));
}
