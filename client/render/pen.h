// Short ways to draw with Cairo, for baking the battlefield's pictures.
#pragma once

#include "client/render/atlas.h"

enum { POLYGON_MOST_CORNERS = 20 };

typedef struct {
    double x, y;
} Corner;

typedef struct {
    int count;
    Corner corners[POLYGON_MOST_CORNERS];
} Polygon;

// POLYGON({0, 0}, {1, 0}, {0, 1})
#define POLYGON(...) ((Polygon){sizeof((Corner[]){__VA_ARGS__}) / sizeof(Corner), {__VA_ARGS__}})

// A rectangle round (x, y) with its corners cut off; those towards +x by `front_cut`.
Polygon polygon_tapered(double x, double y, double length, double width, double rear_cut, double front_cut);
Polygon polygon_box(double x, double y, double length, double width, double cut);
Polygon polygon_oval(double x, double y, double radius_x, double radius_y, int count, double phase);
Polygon polygon_regular(double x, double y, double radius, int count, double phase);
Polygon polygon_moved(Polygon polygon, double x, double y);

// From 0xRRGGBB.
Colour pen_tint(uint32_t rgb, double opacity);

// Adds a closed polygon to the path.
void pen_trace(cairo_t *cairo, const Polygon *polygon);
void pen_fill_path(cairo_t *cairo, Colour colour);
void pen_stroke_path(cairo_t *cairo, double width, Colour colour);

void pen_polygon(cairo_t *cairo, Polygon polygon, Colour colour);
void pen_rect(cairo_t *cairo, double left, double top, double width, double height, Colour colour);
void pen_disc(cairo_t *cairo, double x, double y, double radius, Colour colour);
void pen_ring(cairo_t *cairo, double x, double y, double radius, double width, Colour colour);
// An open line through the corners, with round joins and ends.
void pen_line(cairo_t *cairo, Polygon corners, double width, Colour colour);

// A disc that shades from `inner` in its middle, through `midway`, to `outer` at its rim.
void pen_orb(cairo_t *cairo, double x, double y, double radius, Colour inner, Colour midway, Colour outer);
// A disc that fades to nothing at its rim.
void pen_glow(cairo_t *cairo, double x, double y, double radius, Colour colour);
