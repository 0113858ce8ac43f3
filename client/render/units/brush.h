// Every machine is built of bevelled plates. A unit faces +x, in a square of side 1 round the origin.
#pragma once

#include "client/render/pen.h"
#include "client/render/theme.h"

#define PAINT_HULL colour_hex(0xC3CAD3)
#define PAINT_MID colour_hex(0x7F8A9B)
#define PAINT_DARK colour_hex(0x414A5A)
#define PAINT_COPPER colour_hex(0xC98F5A)
#define PAINT_CAVITY colour_hex(0x181C25)

typedef struct {
    cairo_t *cairo;
    Colour team;
    Corner light;  // the unit vector towards the light, in the picture
    bool is_wreck; // nothing shines
} Brush;

// A convex plate with a shadow, an outline and edges `bevel` wide that catch the light.
void brush_plate(const Brush *brush, Polygon outline, Colour colour, double bevel);
// Whether the square is large enough in the picture for bolts and vents.
bool brush_shows_detail(const Brush *brush);
void brush_bolt(const Brush *brush, double x, double y);
// `count` dark slits across a rectangle.
void brush_vents(const Brush *brush, double left, double top, double length, double width, int count);
void brush_hazard_stripes(const Brush *brush, double left, double top, double length, double width);
void brush_lamp(const Brush *brush, double x, double y, double radius, Colour colour);
// A glowing core in a dark well.
void brush_core(const Brush *brush, double x, double y, double radius, Colour inner, Colour outer);

// Until cairo_restore, draws in a square of side `size` round (x, y), turned by `angle`.
void brush_enter(const Brush *brush, double x, double y, double angle, double size);
